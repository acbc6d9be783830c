package store_test

import (
	"context"
	"database/sql"
	"io"
	"net"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"cultureboard/internal/store"
	"cultureboard/internal/store/storetest"
)

// relay passes a database's traffic on, except while it is locked: then it keeps every connection open and silent.
type relay struct{ sync.RWMutex }

type relayed struct {
	*relay
	to io.Writer
}

func (r relayed) Write(content []byte) (int, error) {
	r.RLock()
	defer r.RUnlock()
	return r.to.Write(content)
}

func throughRelay(t *testing.T, config store.Config) (store.Config, *relay) {
	address, err := url.Parse(config.DatabaseURL)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	r, target := &relay{}, address.Host
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(relayed{r, to}, from)
		_ = to.Close()
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := new(net.Dialer).DialContext(context.Background(), "tcp", target); err == nil {
				go pass(client, server)
				go pass(server, client)
			}
		}
	}()
	address.Host = listener.Addr().String()
	config.DatabaseURL = address.String()
	return config, r
}

func TestNobodyWaitsForEverForAHungServer(t *testing.T) {
	t.Parallel()
	config, relay := throughRelay(t, storetest.Postgres(t))
	s := storetest.Open(t, config)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()

	relay.Lock()
	var callers sync.WaitGroup
	// They are far more than there are connections.
	for range 50 {
		callers.Go(func() {
			if _, err := s.Hit(ctx, "made up", 100, time.Minute); !store.IsOutage(err) || ctx.Err() != nil {
				t.Errorf("a write gave %v", err)
			}
		})
	}
	if _, err := store.Open(ctx, config); err == nil || !strings.Contains(err.Error(), "PostgreSQL has not answered for 6s") {
		t.Errorf("opening gave %v", err)
	}
	callers.Wait()
	relay.Unlock()

	for _, err := s.Generation(ctx); err != nil; _, err = s.Generation(ctx) {
		if ctx.Err() != nil {
			t.Fatalf("the server is back, but: %v", err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func TestALongWaitOnALiveServerIsNotCutShort(t *testing.T) {
	t.Parallel()
	config := storetest.Postgres(t)
	s := storetest.Open(t, config)
	other, err := sql.Open("pgx", config.DatabaseURL)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = other.Close() }()
	holder, err := other.BeginTx(t.Context(), nil)
	if err == nil {
		_, err = holder.ExecContext(t.Context(), "LOCK TABLE site")
	}
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(10*time.Second, func() { _ = holder.Rollback() })
	if _, err := s.Generation(t.Context()); err != nil {
		t.Error(err)
	}
}
