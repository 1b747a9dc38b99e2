// Package backup writes and reads the file of rote backup.
//
// The file is gzip, inside age if it has a passphrase. Unpacked, it is lines: "rote backup 1", the Header as JSON, each
// table's rows as COPY's text followed by `\.`, and a hash of all that under the sealing key.
package backup

import (
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"io"
	"time"

	"filippo.io/age"

	"rote/db"
	"rote/internal/platform/secret"
)

const (
	title      = "rote backup "
	format     = 1
	endOfTable = "\\.\n"
)

// Header says what a backup holds.
type Header struct {
	MadeAt time.Time `json:"made_at"`
	db.Contents
	// Key is the sealing key. Only a backup with a passphrase has it.
	Key string `json:"key,omitempty"`
}

// Options say how a backup is protected.
type Options struct {
	// Key is the database's sealing key. It goes into the file only under a passphrase.
	Key, Passphrase string
	// WorkFactor is the base-2 logarithm of scrypt's cost. 0 is age's default, which takes about a second.
	WorkFactor int
}

// Write streams the database as it is at this moment, and counts its rows.
func Write(ctx context.Context, from *db.Bare, to io.Writer, options Options) (rows int64, err error) {
	sealer, err := secret.NewSealer(options.Key)
	if err != nil {
		return 0, err
	}
	err = from.Snapshot(ctx, func(snapshot db.Snapshot) (err error) {
		if err := (db.State{KeyProof: snapshot.KeyProof}).CheckKey(sealer); err != nil {
			return err
		}
		header := Header{MadeAt: time.Now().UTC().Truncate(time.Second), Contents: snapshot.Contents}
		if options.Passphrase == "" {
			rows, err = pack(ctx, snapshot, header, sealer, to)
			return err
		}
		encrypted, err := encrypt(to, options)
		if err != nil {
			return err
		}
		header.Key = options.Key
		if rows, err = pack(ctx, snapshot, header, sealer, encrypted); err != nil {
			return err
		}
		return encrypted.Close()
	})
	return rows, err
}

func encrypt(to io.Writer, options Options) (io.WriteCloser, error) {
	recipient, err := age.NewScryptRecipient(options.Passphrase)
	if err != nil {
		return nil, err
	}
	if options.WorkFactor > 0 {
		recipient.SetWorkFactor(options.WorkFactor)
	}
	return age.Encrypt(to, recipient)
}

func pack(ctx context.Context, snapshot db.Snapshot, header Header, sealer *secret.Sealer, to io.Writer) (rows int64, err error) {
	// Most of the bytes are sealed, and a higher level finds nothing more in those.
	packed, err := gzip.NewWriterLevel(to, gzip.BestSpeed)
	if err != nil {
		return 0, err
	}
	digest := sha256.New()
	body := io.MultiWriter(packed, digest)
	if _, err := fmt.Fprintf(body, "%s%d\n", title, format); err != nil {
		return 0, err
	}
	if err := json.NewEncoder(body).Encode(header); err != nil {
		return 0, err
	}
	for _, table := range header.Tables {
		copied, err := snapshot.Copy(ctx, table, body)
		if err == nil {
			_, err = io.WriteString(body, endOfTable)
		}
		if err != nil {
			return 0, fmt.Errorf("copying %s: %w", table.Name, err)
		}
		rows += copied
	}
	if _, err := io.WriteString(packed, lastLine(sealer, digest)); err != nil {
		return 0, err
	}
	return rows, packed.Close()
}

func lastLine(sealer *secret.Sealer, digest hash.Hash) string {
	return fmt.Sprintf("end %x\n", sealer.Hash("backup", string(digest.Sum(nil))))
}
