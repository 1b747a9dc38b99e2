package backup

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"filippo.io/age"

	"rote/db"
)

// maxLine bounds the header. Rows of any length pass through in pieces.
const maxLine = 1 << 20

// Why a file cannot be restored.
var (
	ErrNotABackup      = errors.New("this is not a file that rote backup made")
	ErrDamaged         = errors.New("the backup was cut short or altered; use another copy")
	ErrWrongPassphrase = errors.New("the passphrase is not this backup's")
)

// Reader reads a backup once, from start to end.
type Reader struct {
	Header
	lines  *bufio.Reader
	digest hash.Hash
}

// Open reads a backup's header. It asks for the passphrase only if the file has one.
func Open(from io.Reader, passphrase func() (string, error)) (*Reader, error) {
	packed, err := decrypt(bufio.NewReader(from), passphrase)
	if err != nil {
		return nil, err
	}
	unpacked, err := gzip.NewReader(packed)
	if errors.Is(err, gzip.ErrHeader) || errors.Is(err, io.EOF) {
		return nil, ErrNotABackup
	} else if err != nil {
		return nil, damaged(err)
	}
	r := &Reader{lines: bufio.NewReaderSize(unpacked, maxLine), digest: sha256.New()}
	if err := r.readHeader(); err != nil {
		return nil, r.unlessDamaged(err)
	}
	return r, nil
}

func decrypt(from *bufio.Reader, passphrase func() (string, error)) (io.Reader, error) {
	const ageTitle = "age-encryption.org/"
	if start, _ := from.Peek(len(ageTitle)); string(start) != ageTitle {
		return from, nil
	}
	text, err := passphrase()
	if err != nil {
		return nil, err
	}
	identity, err := age.NewScryptIdentity(text)
	if err != nil {
		return nil, err
	}
	identity.SetMaxWorkFactor(20) // a gigabyte; Rote writes 18
	plain, err := age.Decrypt(from, identity)
	if _, unmatched := errors.AsType[*age.NoIdentityMatchError](err); unmatched {
		return nil, ErrWrongPassphrase
	} else if err != nil {
		return nil, damaged(err)
	}
	return plain, nil
}

// damaged keeps an error of the disk as it is, since another copy on the same disk would not help.
func damaged(cause error) error {
	if _, ofTheDisk := errors.AsType[*fs.PathError](cause); ofTheDisk {
		return cause
	}
	return ErrDamaged
}

func (r *Reader) readHeader() error {
	line, err := r.lines.ReadSlice('\n')
	r.digest.Write(line)
	number, titled := bytes.CutPrefix(line, []byte(title))
	if err != nil || !titled {
		return ErrNotABackup
	}
	if version, _ := strconv.Atoi(strings.TrimSpace(string(number))); version != format {
		return fmt.Errorf("the backup has format %d and this Rote reads only %d; run a newer Rote", version, format)
	}
	line, err = r.lines.ReadSlice('\n')
	r.digest.Write(line)
	if err != nil || json.Unmarshal(line, &r.Header) != nil || r.Schema < 1 || len(r.KeyProof) == 0 {
		return ErrDamaged
	}
	return db.CheckSchema("the backup", r.Schema)
}

// unlessDamaged reads to the end, where gzip has its checksum. Damage can look like any other fault, and is the one to report.
func (r *Reader) unlessDamaged(err error) error {
	if _, cause := io.Copy(io.Discard, r.lines); cause != nil {
		return damaged(cause)
	}
	return err
}

// tableReader yields the next table's rows.
type tableReader struct {
	*Reader
	piece          []byte
	midLine, ended bool
}

func (t *tableReader) Read(into []byte) (n int, err error) {
	for n < len(into) && !t.ended && err == nil {
		if len(t.piece) == 0 {
			err = t.nextPiece()
		}
		copied := copy(into[n:], t.piece)
		n, t.piece = n+copied, t.piece[copied:]
	}
	if t.ended {
		err = io.EOF
	}
	return n, err
}

func (t *tableReader) nextPiece() error {
	piece, err := t.lines.ReadSlice('\n')
	if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
		return damaged(err)
	}
	t.digest.Write(piece)
	// COPY doubles every backslash in a value, so no row looks like the end.
	if t.ended = !t.midLine && string(piece) == endOfTable; !t.ended {
		t.piece, t.midLine = piece, err != nil
	}
	return nil
}
