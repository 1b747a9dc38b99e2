package api

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"rote/internal/assist/rasaaction"
	"rote/internal/format/jsonin"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

const (
	// MaxRasaCall bounds a call, which carries the whole conversation and often the domain. It holds after decompressing too.
	MaxRasaCall = 16 << 20
	// rasaWait is under the minute after which proxies give up.
	rasaWait = 45 * time.Second
)

// Rasa serves skills as a Rasa assistant's custom actions.
type Rasa struct {
	Actions *rasaaction.Actions
}

// RasaRejection is an error in the form that Rasa reads.
type RasaRejection struct {
	ActionName string `json:"action_name"`
	Error      string `json:"error"`
}

// Get returns a skill's action.
func (h Rasa) Get(c echo.Context) error {
	action, err := h.Actions.Of(c.Request().Context(), c.Param("id"))
	return answer(c, action.RasaAction, err)
}

// Save replaces a skill's action.
func (h Rasa) Save(c echo.Context, given skill.RasaAction) error {
	action, err := h.Actions.Save(c.Request().Context(), c.Param("id"), given)
	return answer(c, action.RasaAction, err)
}

// Call answers Rasa's request to run an action.
func (h Rasa) Call(c echo.Context) error {
	wait, err := waitParam(c)
	if err != nil {
		return err
	}
	if c.QueryParam("wait") == "" {
		wait = rasaWait
	}
	call, err := read[rasaaction.Call](c, func(body []byte, into any) error {
		body, err := decompress(body, c.Request().Header.Get("Content-Encoding"))
		if err != nil {
			return err
		}
		return jsonin.Lenient(body, into)
	})
	var result rasaaction.Reply
	if err == nil {
		result, err = h.Actions.Call(c.Request().Context(), call, wait)
	}
	found, isFault := errors.AsType[*fault.Error](err)
	switch {
	case !isFault:
		return answer(c, result, err)
	case found.Kind == fault.KindNotFound:
		return reply(c, http.StatusNotFound, RasaRejection{call.NextAction, found.Error()})
	}
	return reply(c, http.StatusBadRequest, RasaRejection{call.NextAction, found.Error()})
}

// decompress undoes what Rasa does where COMPRESS_ACTION_SERVER_REQUEST is set.
func decompress(body []byte, encoding string) (plain []byte, err error) {
	var reader io.ReadCloser
	switch strings.ToLower(encoding) {
	case "", "identity":
		return body, nil
	case "deflate":
		reader, err = zlib.NewReader(bytes.NewReader(body))
	case "gzip":
		reader, err = gzip.NewReader(bytes.NewReader(body))
	default:
		return nil, fault.New(fault.KindMalformed, "Content-Encoding must be deflate or gzip")
	}
	if err == nil {
		plain, err = io.ReadAll(http.MaxBytesReader(nil, reader, MaxRasaCall))
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); err != nil && !tooLarge {
		return nil, fault.New(fault.KindMalformed, "the body is not compressed as its Content-Encoding says")
	}
	return plain, err
}
