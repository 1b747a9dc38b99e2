package browser

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/chromedp/cdproto/runtime"
)

const maxOutlineFrameDepth = 5

// Line is one thing on a page that can be used or read.
type Line struct {
	Role, Name string
	// Notes are its state, such as value="Oslo" or disabled.
	Notes []string
	// Depth counts the tables, rows, items, groups, dialogs and frames around it.
	Depth   int
	Element *Element `json:"-"`
}

// IsRecord reports whether the lines indented under this one belong together, as those of a table's row or a card do.
func (l Line) IsRecord() bool { return l.Role == "row" || l.Role == "item" }

// Outline is a page in reading order, with its frames and shadow roots in place and any open dialog first.
type Outline struct {
	URL, Title string
	Lines      []Line
}

// Identity tells elements apart. It is the same for the same element in every outline.
type Identity struct {
	document string
	handle   int
}

// Identity returns the element's identity.
func (el *Element) Identity() Identity { return Identity{el.world.unique, el.handle} }

// Refs gives elements short names, such as e12, that stay the same from one outline to the next. The zero value is ready.
type Refs struct {
	names    map[Identity]string
	elements map[string]*Element
}

// Of returns an element's ref.
func (r *Refs) Of(el *Element) string {
	if r.names == nil {
		r.names, r.elements = map[Identity]string{}, map[string]*Element{}
	}
	ref, known := r.names[el.Identity()]
	if !known {
		ref = "e" + strconv.Itoa(len(r.names)+1)
		r.names[el.Identity()] = ref
	}
	r.elements[ref] = el
	return ref
}

// Element returns the element that was given a ref, or nil.
func (r *Refs) Element(ref string) *Element { return r.elements[ref] }

// Outline lists what the tab shows.
func (f Finder) Outline(ctx context.Context) (Outline, error) {
	top, ok := f.tabs.world("")
	if !ok {
		return Outline{}, ErrStale
	}
	return f.outlineOf(ctx, top, nil, maxOutlineFrameDepth)
}

func (f Finder) outlineOf(ctx context.Context, w *world, frame *Element, framesLeft int) (Outline, error) {
	f.noteListeners(w)
	encoded, err := ask[string](ctx, w, "outline")
	if err != nil {
		return Outline{}, err
	}
	var found struct {
		URL, Title string
		Lines      []struct {
			Line
			Handle int
		}
	}
	err = json.Unmarshal([]byte(encoded), &found)
	outline := Outline{URL: found.URL, Title: found.Title}
	for _, line := range found.Lines {
		line.Element = &Element{world: w, handle: line.Handle, frame: frame}
		outline.Lines = append(outline.Lines, line.Line)
		if line.Role != "iframe" || framesLeft == 0 {
			continue
		}
		var inner Outline
		inside, err := f.tabs.inside(ctx, line.Element)
		if err == nil {
			inner, err = f.outlineOf(ctx, inside, line.Element, framesLeft-1)
		}
		if err != nil && !errors.Is(err, ErrStale) {
			return outline, err
		}
		for _, innerLine := range inner.Lines {
			innerLine.Depth += line.Depth + 1
			outline.Lines = append(outline.Lines, innerLine)
		}
	}
	return outline, err
}

// noteListeners has a document's script told which elements listen to the pointer. The browser keeps the calls in order,
// so nothing is awaited. If one fails, the outline goes by looks alone.
func (f Finder) noteListeners(w *world) {
	f.tabs.mu.Lock()
	own := f.tabs.ownWorlds[w.frame]
	f.tabs.mu.Unlock()
	if own != nil {
		w.start("expectListeners")
		send(own.session, runtime.Evaluate, runtime.EvaluateParams{Expression: listeningScript, UniqueContextID: own.unique, IncludeCommandLineAPI: new(true), Silent: new(true)})
	}
}

// HoverHost is what the pointer must rest on for an element to show.
type HoverHost struct {
	// Element is nil if there is no such thing, or the pointer has nothing more to bring up.
	Element *Element `json:"-"`
	// InReach is set if the pointer happens to be there now.
	InReach bool
}

// HoverHost returns the outermost host that has yet to show the element, or the part of it that shows one of some values.
func (el *Element) HoverHost(ctx context.Context, values []string) (HoverHost, error) {
	found, err := ask[struct {
		HoverHost
		Handle int
	}](ctx, el.world, "hoverHost", el.handle, append([]string{}, values...))
	found.Element = el.beside(found.Handle)
	return found.HoverHost, err
}
