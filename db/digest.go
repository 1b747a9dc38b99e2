package db

import (
	"encoding/hex"
	"strings"
)

// Digest returns the keyed hash that stands in a contract for a value which may not be stored.
// It begins with a mark of the key, since an exported contract may come to an install that has another.
func (q *connection) Digest(value string) string {
	return q.digestMark() + hex.EncodeToString(q.Hash("contract value", value))
}

// OwnsDigest reports whether a digest was made with this install's key.
func (q *connection) OwnsDigest(digest string) bool { return strings.HasPrefix(digest, q.digestMark()) }

func (q *connection) digestMark() string { return hex.EncodeToString(q.Hash("contract key")[:4]) + ":" }
