package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// A hung server is noticed within the sum of these.
const checkPeriod, checkTimeout = 2 * time.Second, 6 * time.Second

var errHung = fmt.Errorf("PostgreSQL has not answered for %v", checkTimeout)

// watchdog ends the waiting for a PostgreSQL server that is hung, rather than stopped. A time limit on each query would
// also end long ones that are going well, such as a migration. So while any connection is busy, the watchdog asks the server
// for a sign of life on one of its own. If none comes, it closes them all, and refuses new ones until one does.
type watchdog struct {
	// direct reaches the server without going through the watchdog.
	direct *pgconn.Config
	stop   context.CancelFunc
	// answers counts the bytes that the server has sent on any connection.
	answers atomic.Int64

	mutex sync.Mutex
	// alive ends, with errHung, when the server is found hung. Every connection ends with it.
	alive context.Context
	hang  context.CancelCauseFunc
}

func openPostgres(url string) (*sql.DB, *watchdog, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	w := &watchdog{direct: config.Config.Copy(), stop: stop}
	w.note(false)
	config.DialFunc = w.dial
	pool := stdlib.OpenDB(*config)
	go w.watch(ctx, pool)
	return pool, w, nil
}

func (w *watchdog) watch(ctx context.Context, pool *sql.DB) {
	for tick := time.Tick(checkPeriod); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		// A connection that is still being made counts as in use.
		if pool.Stats().InUse > 0 || w.fault() != nil {
			w.note(w.isHung(ctx))
		}
	}
}

// isHung takes any answer for a sign of life, even a refusal, or one on another connection while a busy PgBouncer
// keeps this one waiting.
func (w *watchdog) isHung(ctx context.Context) bool {
	before := w.answers.Load()
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	connection, err := pgconn.ConnectConfig(ctx, w.direct)
	if err == nil {
		// PgBouncer lets a client in by itself, so it takes a query to hear from the server.
		err = errors.Join(connection.Ping(ctx), connection.Close(ctx))
	}
	return err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) && w.answers.Load() == before
}

func (w *watchdog) note(hung bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if hung {
		w.hang(errHung)
	} else if w.alive == nil || w.alive.Err() != nil {
		w.alive, w.hang = context.WithCancelCause(context.Background())
	}
}

func (w *watchdog) life() context.Context {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.alive
}

// fault is errHung while the server is taken for hung.
func (w *watchdog) fault() error { return context.Cause(w.life()) }

func (w *watchdog) dial(ctx context.Context, network, address string) (net.Conn, error) {
	alive := w.life()
	if alive.Err() != nil {
		return nil, errHung
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stopWatching := context.AfterFunc(alive, cancel)
	defer stopWatching()
	connection, err := w.direct.DialFunc(ctx, network, address)
	if err != nil {
		return nil, explained(alive, err)
	}
	hangUp := func() { _ = connection.Close() } // whoever uses it gets the error
	return &watchedConn{Conn: connection, alive: alive, answers: &w.answers, stopWatching: context.AfterFunc(alive, hangUp)}, nil
}

// explained says why a connection was closed, in place of "use of closed network connection".
func explained(alive context.Context, err error) error {
	if err != nil && alive.Err() != nil {
		return errHung
	}
	return err
}

type watchedConn struct {
	net.Conn
	alive        context.Context
	answers      *atomic.Int64
	stopWatching func() bool
}

func (c *watchedConn) Read(into []byte) (int, error) {
	n, err := c.Conn.Read(into)
	c.answers.Add(int64(n))
	return n, explained(c.alive, err)
}

func (c *watchedConn) Close() error {
	c.stopWatching()
	return c.Conn.Close()
}
