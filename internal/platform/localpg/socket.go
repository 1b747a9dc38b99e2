package localpg

import (
	"errors"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

const (
	// port only names the socket file; nothing listens on TCP.
	port = "5432"
	// longestSocketPath is macOS's limit. Linux allows 107 bytes.
	longestSocketPath = 103
	// temporaryPrefix ignores TMPDIR, which can itself be too long, or closed to Postgres's account.
	temporaryPrefix = "/tmp/rote-pg-"
)

// plainPath matches paths that need no quoting. Postgres and pgx both split a socket folder's name at commas.
var plainPath = regexp.MustCompile(`^[\w/.@-]+$`)

// socket is the folder that holds Postgres's unix socket. Only Postgres's account can enter it.
type socket struct {
	dir       string
	temporary bool
}

// newSocket prefers the cluster's own folder, where psql can find it and no cleaner of /tmp will remove it.
func newSocket(clusterDir string, owner account) (socket, error) {
	if s := (socket{dir: clusterDir}); len(s.path()) <= longestSocketPath && plainPath.MatchString(clusterDir) {
		return s, nil
	}
	dir, err := os.MkdirTemp(filepath.Split(temporaryPrefix))
	if err != nil {
		return socket{}, err
	}
	if err := owner.own(dir); err != nil {
		return socket{}, errors.Join(err, os.Remove(dir))
	}
	return socket{dir: dir, temporary: true}, nil
}

func (s socket) path() string { return filepath.Join(s.dir, ".s.PGSQL."+port) }

// url names every part, so that PGHOST, PGPORT and the like cannot redirect it.
func (s socket) url() string {
	query := url.Values{"host": {s.dir}, "port": {port}, "user": {superuser}, "sslmode": {"disable"}}
	return "postgres:///postgres?" + query.Encode()
}

func (s socket) answers() bool {
	conn, err := net.DialTimeout("unix", s.path(), time.Second)
	if err != nil {
		return false
	}
	conn.Close()
	return true
}

func (s socket) remove() error {
	if !s.temporary {
		return nil
	}
	return os.RemoveAll(s.dir)
}
