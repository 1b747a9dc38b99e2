package db

import (
	"crypto/rand"
	"encoding/base32"
	"encoding/binary"
	"time"
)

var idEncoding = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz").WithPadding(base32.NoPadding)

// NewID returns a unique id. Ids sort by the time at which they were made.
func NewID() string {
	id := binary.BigEndian.AppendUint64(nil, uint64(time.Now().UnixMicro())<<8)[:7]
	id = append(id, make([]byte, 8)...)
	_, _ = rand.Read(id[7:]) // never fails
	return idEncoding.EncodeToString(id)
}
