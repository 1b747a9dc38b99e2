package db

import (
	"context"
	"log/slog"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"rote/internal/platform/retry"

	"github.com/jackc/pgx/v5"
)

// The channels that processes notify each other on, after commit.
const (
	// RunChannel carries the id of a run that changed.
	RunChannel = "rote_run"
	// EndChannel carries the id of a run that has ended.
	EndChannel = "rote_end"
	// CancelChannel carries the id of a run that should stop.
	CancelChannel = "rote_cancel"
	// SceneChannel carries the id of a waiting run whose scene changed.
	SceneChannel = "rote_scene"
	// MoveChannel carries the id of a waiting run that a person has answered.
	MoveChannel = "rote_move"
	// ForgetChannel carries a host that was forgotten and, after a space, an id made at that moment.
	ForgetChannel = "rote_forget"
	// ChatChannel carries the id of a chat's answer that grew or should stop.
	ChatChannel = "rote_chat"
	// BatchChannel carries the id of a batch that changed.
	BatchChannel = "rote_batch"
	// AccessChannel says that somebody's access was taken away.
	AccessChannel = "rote_access"
	// WebhookChannel says that a delivery is due.
	WebhookChannel = "rote_webhook"
	// ShelfChannel says that documents were added or removed.
	ShelfChannel = "rote_shelf"
	// jobChannel says that an abandoned job was dropped, so that its work can be queued again.
	jobChannel = "rote_job"
)

var channels = []string{
	RunChannel, EndChannel, CancelChannel, SceneChannel, MoveChannel, ForgetChannel, ChatChannel, BatchChannel, AccessChannel,
	WebhookChannel, ShelfChannel, jobChannel,
}

// Notify tells every process's listeners on a channel, once q's transaction has committed.
func (q *connection) Notify(ctx context.Context, channel, payload string) error {
	return q.exec(ctx, `SELECT pg_notify($1, $2)`, channel, payload)
}

// Process is this program's place in the database: one connection marks it as alive, and another receives notifications.
type Process struct {
	ID       int32
	db       *DB
	log      *slog.Logger
	stop     context.CancelFunc
	running  sync.WaitGroup
	presence *presence

	mu        sync.Mutex
	listeners map[topic]map[*func(string)]struct{}
}

type topic struct{ channel, payload string }

// Join announces this process. It reconnects by itself until Close.
func (db *DB) Join(ctx context.Context, log *slog.Logger) (*Process, error) {
	p := &Process{ID: 1 + rand.Int32N(math.MaxInt32), db: db, log: log, listeners: map[topic]map[*func(string)]struct{}{}}
	conn, err := p.connect(ctx)
	if err != nil {
		return nil, err
	}
	p.presence = &presence{db: db, id: p.ID}
	if err := p.presence.renew(ctx); err != nil {
		_ = conn.Close(ctx)
		return nil, err
	}
	ctx, p.stop = context.WithCancel(context.WithoutCancel(ctx))
	p.running.Go(func() { p.receive(ctx, conn) })
	p.running.Go(func() { p.presence.keep(ctx) })
	return p, nil
}

// Close withdraws the process.
func (p *Process) Close() {
	p.stop()
	p.running.Wait()
}

// Listen calls handle for each notification on a channel with that payload, or with any if it is empty, until stop is called.
// handle must not block. Notifications are lost while the connection is down, so listeners also poll.
func (p *Process) Listen(channel, payload string, handle func(payload string)) (stop func()) {
	key := topic{channel, payload}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.listeners[key] == nil {
		p.listeners[key] = map[*func(string)]struct{}{}
	}
	p.listeners[key][&handle] = struct{}{}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if delete(p.listeners[key], &handle); len(p.listeners[key]) == 0 {
			delete(p.listeners, key)
		}
	}
}

// Signal is Listen for a caller that waits on a channel. Notifications that come quickly share a signal.
func (p *Process) Signal(channel, payload string) (signals <-chan struct{}, stop func()) {
	pending := make(chan struct{}, 1)
	return pending, p.Listen(channel, payload, waker(pending).wake)
}

// A waker keeps one signal for whoever waits on it. It needs a buffer of one.
type waker chan struct{}

func (w waker) wake(string) {
	select {
	case w <- struct{}{}:
	default:
	}
}

func (p *Process) connect(ctx context.Context) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, p.db.pool.Config().ConnConfig)
	if err != nil {
		return nil, err
	}
	_, err = conn.Exec(ctx, "LISTEN "+strings.Join(channels, "; LISTEN "))
	if err != nil {
		_ = conn.Close(ctx)
		return nil, err
	}
	return conn, nil
}

func (p *Process) receive(ctx context.Context, conn *pgx.Conn) {
	for {
		notice, err := conn.WaitForNotification(ctx)
		if err == nil {
			p.dispatch(notice.Channel, notice.Payload)
			continue
		}
		_ = conn.Close(context.WithoutCancel(ctx))
		if ctx.Err() == nil {
			p.log.Warn("lost the database's notifications; reconnecting", "error", err)
		}
		for err != nil {
			if retry.Sleep(ctx, 500*time.Millisecond) != nil {
				return
			}
			conn, err = p.connect(ctx)
		}
	}
}

func (p *Process) dispatch(channel, payload string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, key := range []topic{{channel, payload}, {channel, ""}} {
		for handle := range p.listeners[key] {
			(*handle)(payload)
		}
	}
}
