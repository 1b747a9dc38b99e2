package llm

import (
	"cmp"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
)

// classify names the kind of a server's complaint. The status is 0 for one that came inside a stream.
// Words count as well as the status, which servers choose loosely: an empty account is a 429, a 402 or a 400.
func classify(status int, c complaint) Kind {
	status = cmp.Or(status, c.status)
	switch {
	case status == http.StatusUnauthorized, c.mentions("invalid_api_key", "authentication_error", "api key not valid", "valid api key"):
		return KindAuth
	case status == http.StatusPaymentRequired, c.mentions("insufficient_quota", "billing_hard_limit", "credit balance", "insufficient balance", "insufficient credits"):
		return KindQuota
	case status == http.StatusTooManyRequests:
		return KindRateLimited
	case status == http.StatusRequestEntityTooLarge,
		c.mentions("context_length", "context length", "context window", "context size", "prompt is too long", "input is too long", "input token count"):
		return KindContextTooLong
	case c.mentions("rate_limit", "rate limit"):
		return KindRateLimited
	case c.mentions("content_filter", "content_policy"):
		return KindRefused
	case status == http.StatusForbidden, status == http.StatusProxyAuthRequired:
		return KindAuth
	case c.mentions("not support tool", "support tool use", "tool choice requires", "tools param requires", "not a chat model"):
		return KindUnsupported
	case c.mentions("model_not_found", "deploymentnotfound", "invalid model", "unknown model", "not a valid model"),
		status < 500 && c.mentions("model") && c.mentions("not found", "not_found", "not exist"):
		return KindModelNotFound
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, status == http.StatusNotImplemented:
		return KindNotOpenAI
	case status >= 500, status == http.StatusRequestTimeout, status == http.StatusConflict:
		return KindServer
	case status >= 400, c.mentions("invalid_request"):
		return KindBadRequest
	default:
		return KindServer
	}
}

func complaintFailure(status int, c complaint) *failure {
	return &failure{kind: classify(status, c), status: status, detail: c.message}
}

// connectionFailure describes a request that got no response.
func connectionFailure(err error) *failure {
	// The outer error quotes the whole URL, query and all.
	if outer, ok := errors.AsType[*url.Error](err); ok {
		err = outer.Err
	}
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	lookup, isLookup := errors.AsType[*net.DNSError](err)
	lasting := badCertificate || errors.Is(err, http.ErrSchemeMismatch) || (isLookup && lookup.IsNotFound)
	return &failure{kind: KindUnreachable, detail: err.Error(), lasting: lasting}
}
