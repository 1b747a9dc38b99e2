package secret

import (
	"errors"
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"
)

// ErrNotASeed means that a secret cannot produce one-time codes.
var ErrNotASeed = errors.New("it is neither a base32 key nor an otpauth:// address")

// OneTimeCode computes the RFC 6238 code at a moment, from a base32 key as sites display it or from an otpauth:// address.
func OneTimeCode(seed string, at time.Time) (string, error) {
	options := totp.ValidateOpts{Period: 30, Digits: otp.DigitsSix, Algorithm: otp.AlgorithmSHA1}
	if seed = strings.TrimSpace(seed); strings.HasPrefix(strings.ToLower(seed), "otpauth://") {
		key, err := otp.NewKeyFromURL(seed)
		if err != nil || !strings.EqualFold(key.Type(), "totp") || key.Digits() < otp.DigitsSix || key.Digits() > otp.DigitsEight {
			return "", ErrNotASeed
		}
		seed, options = key.Secret(), totp.ValidateOpts{Period: uint(key.Period()), Digits: key.Digits(), Algorithm: key.Algorithm()}
	}
	seed = strings.Join(strings.Fields(strings.ReplaceAll(seed, "-", " ")), "")
	code, err := totp.GenerateCodeCustom(seed, at, options)
	if err != nil || seed == "" {
		return "", ErrNotASeed
	}
	return code, nil
}
