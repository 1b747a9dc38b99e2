package handlers

import (
	"errors"
	"io"
	"strings"

	"github.com/labstack/echo/v4"

	"rote/internal/platform/fault"
)

var errNoFile = fault.Invalid("file", "is missing; choose a file")

// upload returns the name and the content of a posted form's field named file.
func upload(c echo.Context) (name string, content []byte, err error) {
	file, header, err := c.Request().FormFile("file")
	if err != nil {
		return "", nil, errNoFile
	}
	defer file.Close()
	if len(c.Request().MultipartForm.File["file"]) > 1 {
		return "", nil, fault.Invalid("file", "must be one file at a time")
	}
	content, err = io.ReadAll(file)
	return storableName(header.Filename), content, err
}

// fileAndPasted reads all that a form with a file and a box for text was given: the file, the text, or both in that order.
// The text has no name. If read refuses either, there is nothing to store, and the error says which it was.
func fileAndPasted[T any](c echo.Context, read func(name string, content []byte) (T, error)) ([]T, error) {
	var all []T
	name, content, err := upload(c)
	if !errors.Is(err, errNoFile) {
		if err != nil {
			return nil, err
		}
		file, err := read(name, content)
		if err != nil {
			return nil, err
		}
		all = append(all, file)
	}
	if pasted := posted(c, "content"); strings.TrimSpace(pasted) != "" {
		text, err := read("", []byte(pasted))
		if err != nil && len(all) > 0 {
			return nil, blamePasted(c, err)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, text)
	}
	if len(all) == 0 {
		return nil, fault.Invalid("file", "is missing; choose one, or paste the text below")
	}
	return all, nil
}

// blamePasted says that a refusal is about the text, and not about the file that came with it.
func blamePasted(c echo.Context, err error) error {
	refusal, refused := errors.AsType[*fault.Error](err)
	if !refused {
		return err
	}
	message := "The pasted text was refused: " + strings.TrimSuffix(refusal.Error(), ".") + "."
	if !fromHTMX(c) {
		message += " Choose the file again, since a new page cannot keep it."
	}
	return fault.Invalid("", "%s", message)
}
