// Package secret detects sensitive text, masks it, and seals what Rote has to keep.
package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// KeySize is the length of a sealing key in bytes.
const KeySize = 32

// sealVersion leads every sealed value, so that the scheme can change.
const sealVersion = 1

// ErrUnsealable means that a value was sealed with another key or for another place, or is damaged.
var ErrUnsealable = errors.New("the value cannot be unsealed with this key")

// Sealer encrypts values with AES-GCM and computes keyed hashes. It is safe for concurrent use.
type Sealer struct {
	aead    cipher.AEAD
	hashKey []byte
}

// NewKey returns a random sealing key in base64.
func NewKey() string {
	key := make([]byte, KeySize)
	_, _ = rand.Read(key) // never fails
	return base64.StdEncoding.EncodeToString(key)
}

// NewSealer derives separate keys for sealing and hashing from a key in base64.
func NewSealer(encoded string) (*Sealer, error) {
	key, err := base64.StdEncoding.DecodeString(strings.TrimSpace(encoded))
	if err != nil || len(key) != KeySize {
		return nil, fmt.Errorf("a sealing key is %d bytes in base64, as from `openssl rand -base64 %d`", KeySize, KeySize)
	}
	derived, err := hkdf.Key(sha256.New, key, nil, "rote seal and hash", 2*KeySize)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(derived[:KeySize])
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		return nil, err
	}
	return &Sealer{aead: aead, hashKey: derived[KeySize:]}, nil
}

// Seal encrypts a value for one place, such as a row's column. It opens only for the same place.
func (s *Sealer) Seal(place string, value []byte) []byte {
	return s.aead.Seal([]byte{sealVersion}, nil, value, []byte(place))
}

// Open decrypts what Seal made for that place.
func (s *Sealer) Open(place string, sealed []byte) ([]byte, error) {
	if len(sealed) == 0 || sealed[0] != sealVersion {
		return nil, ErrUnsealable
	}
	value, err := s.aead.Open(nil, nil, sealed[1:], []byte(place))
	if err != nil {
		return nil, ErrUnsealable
	}
	return value, nil
}

// Hash returns a keyed hash of the parts, for finding a value without storing it. Hashes for different purposes are unrelated.
func (s *Sealer) Hash(purpose string, parts ...string) []byte {
	mac := hmac.New(sha256.New, s.hashKey)
	for _, part := range append([]string{purpose}, parts...) {
		mac.Write(binary.AppendUvarint(nil, uint64(len(part))))
		mac.Write([]byte(part))
	}
	return mac.Sum(nil)[:16]
}
