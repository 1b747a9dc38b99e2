package xlsx

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"golang.org/x/net/html/charset"

	"rote/internal/format/filein"
)

// These bound the memory that a part takes, whatever it unpacks to. A cell holds at most 32,767 characters.
const (
	maxDepth      = 32
	maxTokenBytes = 512 << 10
)

// An element of a part has been read to its end. It has its own text, and none of its children's.
type element struct {
	name       string
	attributes []xml.Attr
	text       []byte
	parent     *element
}

func (e *element) is(parent, name string) bool { return e.name == name && e.parent.name == parent }

func (e *element) attribute(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (e *element) flag(name string) bool { return isTrue(e.attribute(name)) }

func isTrue(value string) bool { return value == "1" || value == "true" }

// eachElement visits a part's elements as they end, so children come before their parent. It ignores namespaces,
// which differ between the strict and the usual kind of workbook. An error from visit stops it, and is returned.
func eachElement(part filein.Entry, visit func(*element) error) error {
	content, err := part.Open()
	if err != nil {
		return damaged(err.Error())
	}
	defer content.Close()
	limited := &io.LimitedReader{R: content}
	decoder := xml.NewDecoder(bufio.NewReader(limited))
	decoder.CharsetReader = charset.NewReaderLabel
	open, depth := &element{}, 0
	for {
		limited.N = maxTokenBytes
		token, err := decoder.Token()
		switch {
		case limited.N == 0, depth > maxDepth, len(open.text) > maxTokenBytes:
			return damaged(fmt.Sprintf("%.80s has more in one place than a spreadsheet writes", part.Path))
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return damaged(fmt.Sprintf("%.80s cannot be read to its end", part.Path))
		}
		switch token := token.(type) {
		case xml.StartElement:
			open = &element{name: token.Name.Local, attributes: token.Attr, parent: open}
			depth++
		case xml.CharData:
			open.keep(token)
		case xml.EndElement:
			if err := visit(open); err != nil {
				return err
			}
			open = open.parent
			depth--
		}
	}
}

// keep adds to the text of a value or a string. Other text is a formula's, or the indentation between elements.
func (e *element) keep(text []byte) {
	if e.name == "v" || e.name == "t" {
		e.text = append(e.text, text...)
	}
}
