package tracker

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// maxCopiedBytes bounds what "copy" operations may add in all, since each can double the document.
const maxCopiedBytes = 16 << 20

// patchable is a list that takes JSON Patches (RFC 6902) in place. The libraries parse and write the whole document
// for each patch, which makes a long conversation quadratic.
type patchable struct {
	root   any
	copied int
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

func decodeTree(text string) (tree any) {
	_ = json.Unmarshal([]byte(text), &tree) // what is not JSON stays nil
	return tree
}

// apply does the operations that fit, and reports whether all did.
func (p *patchable) apply(patch gjson.Result) bool {
	if p.root == nil {
		p.root = []any{}
	}
	fits := patch.IsArray()
	for _, operation := range patch.Array() {
		fits = p.operate(operation) && fits
	}
	return fits
}

func (p *patchable) operate(operation gjson.Result) bool {
	op, path, from := operation.Get("op").Str, operation.Get("path"), operation.Get("from").Str
	if path.Type != gjson.String {
		return false
	}
	switch op {
	case "add", "replace", "remove":
		_, ok := p.edit(op, path.Str, decodeTree(operation.Get("value").Raw))
		return ok
	case "move":
		value, ok := p.edit("remove", from, nil)
		if ok {
			_, ok = p.edit("add", path.Str, value)
		}
		return ok
	case "copy":
		value, ok := p.edit("get", from, nil)
		if !ok || p.copied > maxCopiedBytes {
			return false
		}
		text, _ := json.Marshal(value) // it was decoded from JSON
		p.copied += len(text)
		_, ok = p.edit("add", path.Str, decodeTree(string(text)))
		return ok
	}
	return op == "test"
}

// edit does one operation at a pointer, and returns the value that was there.
func (p *patchable) edit(op, pointer string, value any) (old any, ok bool) {
	steps := strings.Split(pointer, "/")
	if steps[0] != "" || len(steps) > MaxDepth {
		return nil, false
	}
	if len(steps) > 1 {
		p.root, old, ok = editIn(p.root, op, steps[1:], value)
		return old, ok
	}
	if old = p.root; op != "get" {
		p.root = value
	}
	return old, true
}

func editIn(node any, op string, steps []string, value any) (edited, old any, ok bool) {
	step := pointerEscapes.Replace(steps[0])
	switch node := node.(type) {
	case map[string]any:
		old, ok = node[step]
		switch {
		case len(steps) > 1 && ok:
			node[step], old, ok = editIn(old, op, steps[1:], value)
		case len(steps) > 1, op == "get":
		case op == "remove":
			delete(node, step)
		default:
			node[step], ok = value, true
		}
		return node, old, ok
	case []any:
		at, err := strconv.Atoi(step)
		if step == "-" {
			at, err = len(node), nil
		}
		switch adds := op == "add" && len(steps) == 1; {
		case err != nil, at < 0, at > len(node), at == len(node) && !adds:
			return node, nil, false
		case adds:
			return slices.Insert(node, at, value), nil, true
		case len(steps) > 1:
			node[at], old, ok = editIn(node[at], op, steps[1:], value)
			return node, old, ok
		}
		if old = node[at]; op == "remove" {
			node = slices.Delete(node, at, at+1)
		} else if op == "replace" {
			node[at] = value
		}
		return node, old, true
	}
	return node, nil, false
}
