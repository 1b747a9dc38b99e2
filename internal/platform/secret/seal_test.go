package secret_test

import (
	"bytes"
	"errors"
	"testing"

	"rote/internal/platform/secret"
)

func newSealer(t *testing.T, key string) *secret.Sealer {
	t.Helper()
	sealer, err := secret.NewSealer(key)
	if err != nil {
		t.Fatal(err)
	}
	return sealer
}

func TestSealing(t *testing.T) {
	key, value := secret.NewKey(), []byte("made up")
	sealer := newSealer(t, key)
	sealed := sealer.Seal("here", value)
	if bytes.Contains(sealed, value) || bytes.Equal(sealed, sealer.Seal("here", value)) {
		t.Error("sealing must hide the value, differently each time")
	}
	if got, err := newSealer(t, key+"\n").Open("here", sealed); err != nil || !bytes.Equal(got, value) {
		t.Errorf("opened %q, %v", got, err)
	}
	refused := func(s *secret.Sealer, place string, sealed []byte) {
		t.Helper()
		if _, err := s.Open(place, sealed); !errors.Is(err, secret.ErrUnsealable) {
			t.Errorf("got %v", err)
		}
	}
	refused(sealer, "there", sealed)
	refused(newSealer(t, secret.NewKey()), "here", sealed)
	for i := range sealed {
		damaged := bytes.Clone(sealed)
		damaged[i] ^= 1
		refused(sealer, "here", damaged)
		refused(sealer, "here", sealed[:i])
	}
}

func TestHashesDependOnKeyPurposeAndParts(t *testing.T) {
	key := secret.NewKey()
	sealer := newSealer(t, key)
	hash := sealer.Hash("p", "ab", "c")
	if !bytes.Equal(hash, newSealer(t, key).Hash("p", "ab", "c")) {
		t.Error("the same key must give the same hash")
	}
	for i, other := range [][]byte{sealer.Hash("p", "a", "bc"), sealer.Hash("q", "ab", "c"), newSealer(t, secret.NewKey()).Hash("p", "ab", "c")} {
		if bytes.Equal(hash, other) {
			t.Errorf("hash %d collides", i)
		}
	}
}

func TestBadKeys(t *testing.T) {
	for _, key := range []string{"", "not base64", "bWFkZSB1cA=="} {
		if _, err := secret.NewSealer(key); err == nil {
			t.Errorf("%q was accepted", key)
		}
	}
}
