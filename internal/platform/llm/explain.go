package llm

import (
	"fmt"
	"strings"
	"unicode"

	"rote/internal/platform/clip"
)

const maxDetailRunes = 300

// explain puts a failure into words. It is the only way that outside text reaches an Error.
func (c *Client) explain(f *failure) *Error {
	var notes []string
	if f.status != 0 {
		notes = append(notes, fmt.Sprintf("HTTP %d", f.status))
	}
	// Redact first: shortening could leave half a key, which would no longer match.
	if detail := oneShortLine(c.redactor.redact(f.detail)); detail != "" {
		notes = append(notes, detail)
	}
	message := c.advice(f.kind)
	if len(notes) > 0 {
		message += " (" + strings.Join(notes, ": ") + ")"
	}
	return &Error{Kind: f.kind, Message: message}
}

func (c *Client) advice(kind Kind) string {
	switch kind {
	case KindNotConfigured:
		return "No model is set. Set ROTE_MODEL, with OPENAI_BASE_URL and OPENAI_API_KEY for its endpoint, and restart Rote."
	case KindAuth:
		return fmt.Sprintf("%s denied access. Check OPENAI_API_KEY, and that the key may use this model.", c.Endpoint())
	case KindModelNotFound:
		return fmt.Sprintf("%s has no model %q. Set ROTE_MODEL to one that it serves.", c.Endpoint(), c.Model())
	case KindUnsupported:
		return fmt.Sprintf("The model %q cannot do this through chat completions. Set ROTE_MODEL to a chat model that calls tools.", c.Model())
	case KindRateLimited:
		return "The model's provider is limiting calls. Wait and try again, or raise the account's rate limit."
	case KindQuota:
		return "The account behind OPENAI_API_KEY is out of credit or quota. Top it up, or use another key."
	case KindContextTooLong:
		return "The request is too long for the model. Send less, or set ROTE_MODEL to a model with a larger context."
	case KindBadRequest:
		return "The model's endpoint rejected the request. Check that ROTE_MODEL is a chat model that streams and calls tools."
	case KindTimeout:
		return fmt.Sprintf("The model was silent for %s. Try again, or raise ROTE_MODEL_TIMEOUT if it is a slow one.", c.config.IdleTimeout)
	case KindUnreachable:
		return fmt.Sprintf("%s could not be reached. Check OPENAI_BASE_URL, and that the server is running.", c.Endpoint())
	case KindCutStream:
		return "The model's reply broke off. Try again; if it recurs, check the timeouts of any proxy in front of the endpoint."
	case KindNotOpenAI:
		return fmt.Sprintf("%s does not answer like an OpenAI-compatible endpoint. Check OPENAI_BASE_URL, which usually ends in /v1.", c.Endpoint())
	case KindRefused:
		return "The model or its content filter declined to answer. Reword the request, or use another model."
	case KindLength:
		return "The model reached its limit of tokens before it finished. Ask for less, or use a model that allows longer replies."
	case KindTooLarge:
		return "The model's reply grew too large and was stopped. Try again, or use another model."
	default:
		return "The model's endpoint failed. Try again later, or look at its log or status page."
	}
}

func oneShortLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return clip.Runes(strings.Join(words, " "), maxDetailRunes)
}
