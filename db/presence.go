package db

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"time"

	"rote/internal/platform/retry"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// Lease is how long a process may be silent before Postgres ends its sessions, and so frees its locks.
	Lease = 30 * time.Second
	pulse = time.Second
)

// heldLocks selects the second key of each advisory lock of one kind. Postgres frees a lock the moment that its session ends.
func heldLocks(kind int) string {
	return fmt.Sprintf(`SELECT objid::int FROM pg_locks WHERE locktype = 'advisory' AND granted AND classid = %d
		AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`, kind)
}

// liveProcesses selects the ids of the processes that are present.
var liveProcesses = heldLocks(lockProcess)

// presence is the connection that marks a process as alive. It receives no notifications, because Postgres cannot
// time out a session while it is stuck sending them to a frozen process.
type presence struct {
	db *DB
	id int32

	mu   sync.Mutex
	conn *pgx.Conn
	// workers is held as the key of a shared lock, so that it goes when the process does.
	workers int
}

// renew shows that the process lives, and connects again if it must.
func (p *presence) renew(ctx context.Context) (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, Lease/2)
	defer cancel()
	if p.conn != nil {
		if p.conn.Ping(ctx) == nil {
			return nil
		}
		p.drop()
		p.db.pool.Reset() // the other connections are likely dead too, and may not know it
	}
	if p.conn, err = pgx.ConnectConfig(ctx, p.db.pool.Config().ConnConfig); err != nil {
		return err
	}
	// Postgres has this setting from version 14.
	return p.exec(ctx, `SELECT set_config(name, '%d', false) FROM pg_settings WHERE name = 'idle_session_timeout';
		SELECT pg_advisory_lock_shared(%d, %d), pg_advisory_lock_shared(%d, %d)`, Lease.Milliseconds(), lockProcess, p.id, lockWorkers, p.workers)
}

func (p *presence) exec(ctx context.Context, format string, numbers ...any) error {
	_, err := p.conn.Exec(ctx, fmt.Sprintf(format, numbers...))
	if err != nil {
		p.drop()
	}
	return err
}

func (p *presence) drop() {
	if p.conn != nil {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = p.conn.Close(ctx)
		p.conn = nil
	}
}

// keep renews the presence until ctx ends, and then withdraws it.
func (p *presence) keep(ctx context.Context) {
	for retry.Sleep(ctx, pulse) == nil {
		_ = p.renew(ctx) // the listener reports a database that is away
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.drop()
}

// Offer tells the other processes how many runs this one takes at once from the shared queue.
func (p *Process) Offer(workers int) {
	own := p.presence
	own.mu.Lock()
	defer own.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), Lease/2)
	defer cancel()
	if own.conn != nil { // if this fails, the next connection says it
		_ = own.exec(ctx, `SELECT pg_advisory_unlock_shared(%[1]d, %[2]d), pg_advisory_lock_shared(%[1]d, %[3]d)`, lockWorkers, own.workers, workers)
	}
	own.workers = workers
}

// Workers returns how many runs all live processes together take at once.
func (q *Queries) Workers(ctx context.Context) (int, error) {
	return scalar[int](ctx, q, `SELECT coalesce(sum(objid), 0) FROM (`+heldLocks(lockWorkers)+`) offers`)
}

// ProcessAlive reports whether a process is still present.
func (q *Queries) ProcessAlive(ctx context.Context, id int32) (bool, error) {
	return scalar[bool](ctx, q, `SELECT $1::int IN (`+liveProcesses+`)`, id)
}

// limitIdleTransactions keeps a process that freezes in a transaction from holding its rows for ever.
func limitIdleTransactions(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, fmt.Sprintf(`SET idle_in_transaction_session_timeout = %d`, (Lease+10*time.Second).Milliseconds()))
	return err
}

// Unreachable reports whether an error says that the connection was lost, rather than that a statement was wrong.
func Unreachable(err error) bool {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		const connection, shutdown, idleInTransaction = "08", "57P", "25P03"
		return strings.HasPrefix(refusal.Code, connection) || strings.HasPrefix(refusal.Code, shutdown) || refusal.Code == idleInTransaction
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, broken := errors.AsType[*net.OpError](err)
	closed := errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed)
	return connecting || broken || closed || pgconn.SafeToRetry(err)
}
