//go:build linux && soak

package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
)

// postgres is a database server of one test's own, which it may stop.
type postgres struct {
	t                *testing.T
	programs, folder string
	port             int
	// owner is nil unless the tests run as root, which PostgreSQL refuses.
	owner *syscall.Credential
}

func newPostgres(t *testing.T) *postgres {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/pg_ctl") // the pattern is sound
	if onPath, err := exec.LookPath("pg_ctl"); err == nil {
		found = append(found, onPath)
	}
	if len(found) == 0 {
		t.Skip("needs PostgreSQL's server programs: put pg_ctl on the PATH")
	}
	// Another user cannot enter t.TempDir.
	folder, err := os.MkdirTemp("", "cultureboard-postgres-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(folder)) })
	p := &postgres{t: t, programs: filepath.Dir(found[len(found)-1]), folder: folder}
	if os.Getuid() == 0 {
		account, err := user.Lookup("postgres")
		must(t, err)
		uid, err := strconv.Atoi(account.Uid)
		must(t, err)
		gid, err := strconv.Atoi(account.Gid)
		must(t, err)
		must(t, os.Chown(folder, uid, gid))
		p.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	}
	p.port = freePort(t)
	must(t, p.control("init", "-o", "--username=postgres --auth=trust --no-sync --encoding=UTF8"))
	t.Cleanup(func() { _ = p.control("stop", "-m", "immediate") }) // it may be stopped already
	p.start()
	return p
}

func (p *postgres) control(args ...string) error {
	cmd := exec.Command(filepath.Join(p.programs, "pg_ctl"), append(args, "-w", "-D", filepath.Join(p.folder, "data"))...)
	cmd.Dir, cmd.SysProcAttr = p.folder, &syscall.SysProcAttr{Credential: p.owner}
	if said, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("pg_ctl %v: %w\n%s", args, err, said)
	}
	return nil
}

func (p *postgres) start() {
	must(p.t, p.control("start", "-l", filepath.Join(p.folder, "log"), "-o", fmt.Sprintf("-h 127.0.0.1 -p %d -k ''", p.port)))
}

func (p *postgres) url() string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%d/postgres?sslmode=disable", p.port)
}

func freePort(t *testing.T) int {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, free.Close())
	return free.Addr().(*net.TCPAddr).Port
}
