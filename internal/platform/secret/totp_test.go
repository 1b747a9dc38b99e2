package secret_test

import (
	"encoding/base32"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"rote/internal/platform/secret"
)

func TestOneTimeCodesOfRFC6238(t *testing.T) {
	for at, codes := range map[int64][3]string{
		59:          {"94287082", "46119246", "90693936"},
		1111111109:  {"07081804", "68084774", "25091201"},
		1234567890:  {"89005924", "91819424", "93441116"},
		20000000000: {"65353130", "77737706", "47863826"},
	} {
		for i, algorithm := range []string{"SHA1", "SHA256", "SHA512"} {
			key := base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString([]byte(strings.Repeat("1234567890", 7)[:[]int{20, 32, 64}[i]]))
			seed := fmt.Sprintf("otpauth://totp/shop?secret=%s&digits=8&algorithm=%s", key, algorithm)
			if got, err := secret.OneTimeCode(seed, time.Unix(at, 0)); got != codes[i] {
				t.Errorf("%s at %d: %q, %v", algorithm, at, got, err)
			}
		}
		if got, err := secret.OneTimeCode(" gezd gnbv-gy3t qojq\u00a0gezd gnbv gy3t qojq\n", time.Unix(at, 0)); got != codes[0][2:] {
			t.Errorf("a key as sites show it, at %d: %q, %v", at, got, err)
		}
	}
}

func TestWhatIsNoSeed(t *testing.T) {
	for _, seed := range []string{"", "-", "made up 1!", "otpauth://totp/shop", "otpauth://hotp/shop?secret=GEZDGNBV", "otpauth://totp/shop?secret=GEZDGNBV&digits=99"} {
		if _, err := secret.OneTimeCode(seed, time.Unix(59, 0)); !errors.Is(err, secret.ErrNotASeed) {
			t.Errorf("%q: %v", seed, err)
		}
	}
}
