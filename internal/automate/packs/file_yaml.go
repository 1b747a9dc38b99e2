package packs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"

	"rote/internal/format/jsonin"
	"rote/internal/platform/fault"
)

// jsonToYAML keeps the order of fields, and the spelling of numbers.
func jsonToYAML(data []byte) ([]byte, error) {
	root, err := nodeOf(jsontext.NewDecoder(bytes.NewReader(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)))
	if err != nil {
		return nil, err
	}
	return yaml.Dump(root, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1), yaml.WithQuotePreference(yaml.QuoteDouble))
}

func nodeOf(decoder *jsontext.Decoder) (*yaml.Node, error) {
	token, err := decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{Kind: yaml.ScalarNode}
	switch token.Kind() {
	case '{':
		node.Kind = yaml.MappingNode
	case '[':
		node.Kind = yaml.SequenceNode
	case '"':
		return textNode(token.String())
	default:
		node.Value = token.String()
		return node, nil
	}
	for decoder.PeekKind() != '}' && decoder.PeekKind() != ']' {
		child, err := nodeOf(decoder)
		if err != nil {
			return nil, err
		}
		node.Content = append(node.Content, child)
	}
	_, err = decoder.ReadToken()
	return node, err
}

// textNode leaves quoting to the library, except for a text such as 12e4567, which only its size keeps from being a number.
func textNode(text string) (*yaml.Node, error) {
	var node yaml.Node
	err := node.Encode(text)
	if json.Valid([]byte(text)) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return &node, err
}

// yamlToJSON reads one document.
func yamlToJSON(data []byte) ([]byte, error) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		return nil, fault.Invalid("", "the file is empty")
	}
	if err == nil {
		if err = decoder.Decode(&second); err == nil && second.Content[0].ShortTag() != "!!null" {
			return nil, brokenYAML(&second, "a second document begins; a file holds one pack")
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fault.New(fault.KindMalformed, "the YAML is broken: %.200s", strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if document.Content[0].Kind != yaml.MappingNode {
		return nil, fault.Invalid("", "the file is not a pack, which is JSON or YAML with a name and a list of corrections")
	}
	var out jsonWriter
	err = out.write(document.Content[0], 0)
	return out.Bytes(), err
}

func brokenYAML(at *yaml.Node, format string, args ...any) error {
	return fault.New(fault.KindMalformed, "the YAML is broken at line %d: %s", at.Line, fmt.Sprintf(format, args...))
}

type jsonWriter struct{ bytes.Buffer }

func (w *jsonWriter) write(node *yaml.Node, depth int) error {
	switch {
	case depth >= jsonin.MaxDepth:
		return brokenYAML(node, "it is nested more than %d levels deep", jsonin.MaxDepth)
	case w.Len() > 2*MaxFileBytes:
		return brokenYAML(node, "with its aliases spelled out it is larger than %d MB", 2*MaxFileBytes>>20)
	case node.Kind == yaml.AliasNode:
		return w.write(node.Alias, depth+1)
	case node.Kind == yaml.MappingNode:
		return w.mapping(node, depth)
	case node.Kind == yaml.ScalarNode:
		w.scalar(node)
		return nil
	}
	w.WriteByte('[')
	for i, item := range node.Content {
		if i > 0 {
			w.WriteByte(',')
		}
		if err := w.write(item, depth+1); err != nil {
			return err
		}
	}
	return w.WriteByte(']')
}

func (w *jsonWriter) mapping(node *yaml.Node, depth int) error {
	w.WriteByte('{')
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		switch name := pair[0]; {
		case name.Kind != yaml.ScalarNode:
			return brokenYAML(name, "a field's name must be text; a value that begins with {{ needs quotes")
		case name.ShortTag() == "!!merge":
			return brokenYAML(name, "<< is not read; spell the fields out")
		case seen[name.Value]:
			return brokenYAML(name, "this field is given twice")
		case len(seen) > 0:
			w.WriteByte(',')
		}
		seen[pair[0].Value] = true
		w.text(pair[0].Value)
		w.WriteByte(':')
		if err := w.write(pair[1], depth+1); err != nil {
			return err
		}
	}
	return w.WriteByte('}')
}

// scalar keeps as text whatever JSON would not spell that way, so that 007 and a date lose nothing.
func (w *jsonWriter) scalar(node *yaml.Node) {
	switch tag := node.ShortTag(); {
	case tag == "!!null":
		w.WriteString("null")
	case tag == "!!bool" && json.Valid([]byte(strings.ToLower(node.Value))):
		w.WriteString(strings.ToLower(node.Value))
	case node.Style == 0 && json.Valid([]byte(node.Value)):
		w.WriteString(node.Value)
	default:
		w.text(node.Value)
	}
}

func (w *jsonWriter) text(text string) {
	quoted, _ := jsontext.AppendQuote(w.AvailableBuffer(), text) // a byte that is not UTF-8 becomes U+FFFD
	w.Write(quoted)
}
