package api

import (
	"errors"
	"io"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"rote/internal/format/jsonin"
	"rote/internal/model/paging"
	"rote/internal/platform/fault"
)

// maxWait bounds ?wait=.
const maxWait = 10 * time.Minute

// Strict gives a handler the JSON body, and refuses one with an unknown field.
func Strict[T any](handle func(echo.Context, T) error) echo.HandlerFunc {
	return with(func(c echo.Context) (T, error) { return read[T](c, jsonin.Strict) }, handle)
}

// Lenient gives a handler the JSON body, and ignores its unknown fields.
func Lenient[T any](handle func(echo.Context, T) error) echo.HandlerFunc {
	return with(func(c echo.Context) (T, error) { return read[T](c, jsonin.Lenient) }, handle)
}

// File gives a handler the file that is the body.
func File(handle func(echo.Context, []byte) error) echo.HandlerFunc { return with(readBytes, handle) }

// Paged gives a list's handler the size of page that ?limit= asks for.
func Paged(handle func(echo.Context, int) error) echo.HandlerFunc { return with(limitParam, handle) }

func with[T any](parse func(echo.Context) (T, error), handle func(echo.Context, T) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		input, err := parse(c)
		if err != nil {
			return err
		}
		return handle(c, input)
	}
}

// read decodes the body with jsonin.Strict or jsonin.Lenient, whatever its Content-Type says.
func read[T any](c echo.Context, decode func([]byte, any) error) (T, error) {
	var body T
	data, err := readBytes(c)
	if err == nil {
		err = decode(data, &body)
	}
	return body, err
}

// readBytes returns the whole body, which for an upload is the file.
func readBytes(c echo.Context) ([]byte, error) {
	data, err := io.ReadAll(c.Request().Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); err != nil && !tooLarge {
		return nil, fault.New(fault.KindMalformed, "the body was cut short")
	}
	return data, err
}

func intParam(c echo.Context, name string, fallback, least, most int) (int, error) {
	text := c.QueryParam(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fault.Invalid(name, "must be a whole number from %d to %d", least, most)
	}
	return n, nil
}

func limitParam(c echo.Context) (int, error) {
	return intParam(c, "limit", paging.DefaultSize, 1, paging.MaxSize)
}

// waitParam reads ?wait=SECONDS. A longer wait than Rote allows is cut short, which a caller must expect of any wait.
func waitParam(c echo.Context) (time.Duration, error) {
	text := c.QueryParam("wait")
	if text == "" {
		return 0, nil
	}
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || seconds < 0 || math.IsNaN(seconds) {
		return 0, fault.Invalid("wait", "must be a number of seconds, such as 30")
	}
	return time.Duration(min(seconds, maxWait.Seconds()) * float64(time.Second)), nil
}

func switchParam(c echo.Context, name string) (bool, error) {
	if !c.QueryParams().Has(name) {
		return false, nil
	}
	on, err := strconv.ParseBool(c.QueryParam(name))
	if err != nil {
		return false, fault.Invalid(name, "must be true or false")
	}
	return on, nil
}
