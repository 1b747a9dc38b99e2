package payload

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"rote/internal/model/skill"
)

func isXML(mediaType, text string) bool {
	if strings.Contains(mediaType, "html") {
		return false
	}
	return strings.HasSuffix(mediaType, "/xml") || strings.HasSuffix(mediaType, "+xml") || strings.HasPrefix(text, "<?xml")
}

// element is one that has been opened and not yet closed.
type element struct {
	path string
	text []byte
	// hasParts is set once it has an attribute or a child, so that it needs no pair to show that it is there.
	hasParts bool
}

// xml reads a document by the paths of its elements and attributes. One that is not well formed is a text.
func (r *reader) xml(text string) {
	if err := r.xmlElements(text); err != nil || len(r.Pairs) == 0 && !r.Unread {
		*r = reader{}
		r.add(skill.Pair{Name: BodyName, Value: text})
	}
}

func (r *reader) xmlElements(text string) error {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []*element{{}}
	for !r.full {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && strings.TrimSpace(string(open[0].text)) == "" {
			return nil
		}
		if err != nil {
			return err
		}
		current := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > MaxDepth {
				r.Unread = true
				return nil
			}
			open = append(open, r.openElement(current, token))
		case xml.CharData:
			current.text = append(current.text, token...)
		case xml.EndElement:
			open = open[:len(open)-1]
			r.closeElement(current, len(open))
		}
	}
	return nil
}

func (r *reader) openElement(parent *element, start xml.StartElement) *element {
	parent.hasParts = true
	opened := &element{path: member(parent.path, start.Name.Local)}
	r.spend(len(opened.path))
	for _, attribute := range start.Attr {
		declaresNamespace := attribute.Name.Space == "xmlns" || attribute.Name.Local == "xmlns"
		if !declaresNamespace && !r.full {
			opened.hasParts = true
			r.add(skill.Pair{Name: opened.path + ".@" + attribute.Name.Local, Value: attribute.Value})
		}
	}
	return opened
}

func (r *reader) closeElement(closed *element, depth int) {
	text := string(closed.text)
	if !closed.hasParts || strings.TrimSpace(text) != "" {
		r.value(closed.path, text, depth)
	}
}
