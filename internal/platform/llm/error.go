package llm

import "errors"

// Kind says why a call failed.
type Kind string

// The kinds of failure.
const (
	KindNotConfigured  Kind = "not_configured"   // no model is set
	KindAuth           Kind = "auth"             // the key is wrong, or may not use the model
	KindModelNotFound  Kind = "model_not_found"  // the endpoint has no such model
	KindUnsupported    Kind = "unsupported"      // the model cannot chat or cannot call tools
	KindRateLimited    Kind = "rate_limited"     // too many calls for now
	KindQuota          Kind = "quota"            // the account has run out of credit
	KindContextTooLong Kind = "context_too_long" // the prompt does not fit the model
	KindBadRequest     Kind = "bad_request"      // the request was rejected for another reason
	KindTimeout        Kind = "timeout"          // the endpoint was silent for too long
	KindUnreachable    Kind = "unreachable"      // no connection could be made
	KindCutStream      Kind = "cut_stream"       // the reply broke off
	KindNotOpenAI      Kind = "not_openai"       // something else answers at that address
	KindServer         Kind = "server"           // the endpoint failed
	KindRefused        Kind = "refused"          // the model declined, or a content filter stopped it
	KindLength         Kind = "length"           // the reply reached its limit of tokens
	KindTooLarge       Kind = "too_large"        // the reply passed this package's limit of bytes
)

// Error is a failed call. Its message says what to do, holds no credential and is safe to show.
type Error struct {
	Kind    Kind
	Message string
}

func (e *Error) Error() string { return e.Message }

// KindOf returns the kind of err, or "" if it is not an *Error.
func KindOf(err error) Kind {
	if found, ok := errors.AsType[*Error](err); ok {
		return found.Kind
	}
	return ""
}

// failure is a failed attempt before it is put into words. Its detail is someone else's text, and may hold the key.
type failure struct {
	kind   Kind
	status int
	detail string
	// lasting marks a failure that no retry can mend, though others of its kind pass.
	lasting bool
}

func (f *failure) Error() string { return string(f.kind) }

func kindOfFailure(err error) Kind {
	if failed, ok := errors.AsType[*failure](err); ok {
		return failed.kind
	}
	return ""
}
