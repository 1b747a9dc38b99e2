// Package rasa knows the layout and the logs of an assistant's project, and how its server is addressed.
package rasa

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"rote/internal/model/assistant"
	"rote/internal/platform/fault"
)

const (
	maxURLLength        = 2000
	maxCredentialLength = 16 << 10
)

// Server is a Rasa server that was started with --enable-api.
type Server struct {
	URL        string               `json:"url"`
	Auth       assistant.ServerAuth `json:"auth,omitempty"`
	Credential string               `json:"credential,omitempty"`
}

// Tidied returns the server as it is stored. It does not check that a credential is there.
func (s Server) Tidied() (Server, error) {
	s.URL, s.Credential = strings.TrimRight(strings.TrimSpace(s.URL), "/"), strings.TrimSpace(s.Credential)
	if s.Auth == "" && s.Credential != "" {
		s.Auth = assistant.AuthToken
	} else if s.Auth == "" {
		s.Auth = assistant.AuthNone
	}
	address, err := url.Parse(s.URL)
	switch {
	case err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" || len(s.URL) > maxURLLength:
		return s, fault.Invalid("url", "must be the server's address, such as http://rasa.example.com:5005")
	case address.User != nil || strings.ContainsAny(s.URL, "?#"):
		return s, fault.Invalid("url", "must have no password and no query; a token goes in the credential")
	case !slices.Contains([]assistant.ServerAuth{assistant.AuthNone, assistant.AuthToken, assistant.AuthJWT, assistant.AuthJWTSecret}, s.Auth):
		return s, fault.Invalid("auth", "must be none, token, jwt or jwt_secret")
	case s.Auth == assistant.AuthNone && s.Credential != "":
		return s, fault.Invalid("auth", "must say what the credential is")
	case len(s.Credential) > maxCredentialLength || strings.ContainsFunc(s.Credential, unicode.IsControl):
		return s, fault.Invalid("credential", "must be one line of at most %d characters", maxCredentialLength)
	case s.Auth == assistant.AuthJWT:
		s.Credential = strings.TrimPrefix(s.Credential, "Bearer ")
	}
	return s, nil
}
