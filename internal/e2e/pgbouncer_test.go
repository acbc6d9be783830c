//go:build linux && soak

package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"cultureboard/internal/store"
)

// behindPgBouncer gives the database's address at a PgBouncer that pools by transaction.
func (p *postgres) behindPgBouncer() string {
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		p.t.Skip("needs pgbouncer on the PATH")
	}
	port, users, settings := freePort(p.t), filepath.Join(p.folder, "users"), filepath.Join(p.folder, "pgbouncer.ini")
	must(p.t, os.WriteFile(users, []byte(`"postgres" ""`+"\n"), 0o644))
	must(p.t, os.WriteFile(settings, fmt.Appendf(nil, `[databases]
postgres = host=127.0.0.1 port=%d
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = trust
auth_file = %s
pool_mode = transaction
server_round_robin = 1
`, p.port, port, users), 0o644))
	cmd := exec.Command(program, "--quiet", settings)
	cmd.Dir, cmd.SysProcAttr = p.folder, &syscall.SysProcAttr{Credential: p.owner}
	must(p.t, cmd.Start())
	p.t.Cleanup(func() {
		must(p.t, cmd.Process.Kill())
		_ = cmd.Wait() // it was killed
	})
	address := fmt.Sprintf("127.0.0.1:%d", port)
	waitFor(p.t, "PgBouncer listened", func() bool {
		connection, err := net.Dial("tcp", address)
		return err == nil && connection.Close() == nil
	})
	return "postgres://postgres@" + address + "/postgres?sslmode=disable"
}

func TestTheSiteWorksThroughPgBouncerWithTheDocumentedSetting(t *testing.T) {
	t.Parallel()
	address := newPostgres(t).behindPgBouncer() + "&default_query_exec_mode=cache_describe"
	s := newSite(t, store.Config{DataDir: t.TempDir(), DatabaseURL: address}).furnish()
	at := s.serve()
	for range 3 {
		s.approve(at, at.sendForReview(t, at.submit(t, s.newUpload())))
	}
	run(t, "", s.nextVersion()...)
	s.settle(time.Now())
	s.audit(at)
	run(t, "", s.args("backup", filepath.Join(t.TempDir(), "site.zip"))...)
}
