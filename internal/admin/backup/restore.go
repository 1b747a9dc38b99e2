package backup

import (
	"context"
	"errors"
	"io"

	"rote/db"
	"rote/internal/platform/secret"
)

// ErrWrongKey means that the backup's rows were sealed with another key.
var ErrWrongKey = errors.New("the sealing key is not the one that this backup was made with")

// CheckKey returns ErrWrongKey unless the key is the backup's. After an error the Reader is spent.
func (r *Reader) CheckKey(sealer *secret.Sealer) error {
	if (db.State{KeyProof: r.KeyProof}).CheckKey(sealer) != nil {
		return r.unlessDamaged(ErrWrongKey)
	}
	return nil
}

// Verify reads the rest of the file, and reports whether all of it is as it was written.
func (r *Reader) Verify(sealer *secret.Sealer) error {
	if err := r.CheckKey(sealer); err != nil {
		return err
	}
	for range r.Tables {
		if _, err := io.Copy(io.Discard, &tableReader{Reader: r}); err != nil {
			return err
		}
	}
	return r.checkEnd(sealer)
}

// Restore loads the rest of the file into an unused database, all or nothing. It calls ready just before the commit.
func (r *Reader) Restore(ctx context.Context, into *db.Bare, sealer *secret.Sealer, ready func() error) (db.Restored, error) {
	if err := r.CheckKey(sealer); err != nil {
		return db.Restored{}, err
	}
	loading := false
	done, err := into.Restore(ctx, db.Restoration{
		Contents: r.Contents, Sealer: sealer, Ready: ready,
		Rows:   func(db.Table) io.Reader { loading = true; return &tableReader{Reader: r} },
		Loaded: func() error { loading = false; return r.checkEnd(sealer) },
	})
	if err != nil && loading && ctx.Err() == nil {
		err = r.unlessDamaged(err)
	}
	return done, err
}

func (r *Reader) checkEnd(sealer *secret.Sealer) error {
	rest, err := io.ReadAll(io.LimitReader(r.lines, maxLine))
	if err != nil || string(rest) != lastLine(sealer, r.digest) {
		return damaged(err)
	}
	return nil
}
