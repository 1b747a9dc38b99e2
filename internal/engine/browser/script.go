package browser

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
)

// worldName is the isolated world that the page script runs in. It shares the page's DOM and none of its JavaScript.
const worldName = "rote"

var (
	//go:embed script/*.js
	scriptFiles embed.FS
	//go:embed timers.js
	timersScript string
	//go:embed listening.js
	listeningScript string

	// Every document parses the script, so whole-line comments and indentation are left out.
	commentLines = regexp.MustCompile(`(?m)^\s*(?://.*|/\*\*(?:[^*]|\*[^/])*\*/)$|^[ \t]+`)

	pageScript = sync.OnceValue(func() string {
		names, _ := fs.Glob(scriptFiles, "script/*.js") // embedded, so neither call can fail
		var source strings.Builder
		for _, name := range names {
			text, _ := scriptFiles.ReadFile(name)
			source.Write(commentLines.ReplaceAll(text, nil))
		}
		return "(() => {'use strict';\n" + source.String() + "})()"
	})
)

// world is the page script in one document.
type world struct {
	session session
	frame   cdp.FrameID
	id      runtime.ExecutionContextID
	// unique is the context's id across processes, so that a call never reaches a later document by mistake.
	unique string
	// charset is the document's encoding, unless that is UTF-8.
	charset string
}

type worldStart struct {
	Context struct {
		ID      runtime.ExecutionContextID `json:"id"`
		Unique  string                     `json:"uniqueId"`
		Name    string                     `json:"name"`
		AuxData struct {
			Frame cdp.FrameID `json:"frameId"`
			IsOwn bool        `json:"isDefault"`
		} `json:"auxData"`
	} `json:"context"`
}

// worldEnd names one context, or none for all of a session's.
type worldEnd struct {
	Unique string `json:"executionContextUniqueId"`
}

func (ts *Tabs) worldCreated(from session, event worldStart) {
	c := event.Context
	created := &world{session: from, frame: c.AuxData.Frame, id: c.ID, unique: c.Unique}
	switch {
	case c.Name == worldName:
		ts.worlds[created.frame] = created
	case c.AuxData.IsOwn:
		ts.ownWorlds[created.frame] = created
	}
}

func (ts *Tabs) worldDestroyed(from session, event worldEnd) {
	ended := func(_ cdp.FrameID, w *world) bool {
		return w.session == from && (event.Unique == "" || event.Unique == w.unique)
	}
	maps.DeleteFunc(ts.worlds, ended)
	maps.DeleteFunc(ts.ownWorlds, ended)
}

// world returns a frame's current world. The empty id means the top frame of the tab in use.
func (ts *Tabs) world(frame cdp.FrameID) (*world, bool) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if frame == "" && ts.current != nil {
		frame = ts.current.frame
	}
	w, ok := ts.worlds[frame]
	return w, ok
}

// allWorlds returns the worlds of every frame of the tab in use, the top one first.
func (ts *Tabs) allWorlds() []*world {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	var worlds []*world
	for _, w := range ts.worlds {
		if w.frame == ts.current.frame {
			worlds = append([]*world{w}, worlds...)
		} else if ts.sessions[w.session.id] == ts.current {
			worlds = append(worlds, w)
		}
	}
	return worlds
}

// start sends a call to the page script without waiting for its result.
func (w *world) start(name string, args ...any) *reply {
	encoded, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return &reply{err: err}
	}
	return send(w.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: "args => rote.call('" + name + "', args)", Arguments: []*runtime.CallArgument{{Value: encoded}},
		UniqueContextID: w.unique, ReturnByValue: new(true), AwaitPromise: new(true),
	})
}

// outcome waits for a call's result.
func outcome[R any](ctx context.Context, started *reply) (result R, err error) {
	var answer struct {
		Result struct {
			Value       json.RawMessage `json:"value"`
			Description string          `json:"description"`
		} `json:"result"`
		Exception *struct{} `json:"exceptionDetails"`
	}
	switch err := started.wait(ctx, &answer); {
	case err != nil:
		return result, staleIfRefused(err)
	case answer.Exception != nil && strings.Contains(answer.Result.Description, "rote is not defined"):
		return result, ErrStale // the world exists, and the script has yet to run in it
	case answer.Exception != nil:
		return result, fmt.Errorf("page script: %s", answer.Result.Description)
	case len(answer.Result.Value) == 0:
		return result, nil
	}
	return result, json.Unmarshal(answer.Result.Value, &result)
}

// ask calls the page script and waits for its result.
func ask[R any](ctx context.Context, w *world, name string, args ...any) (R, error) {
	return outcome[R](ctx, w.start(name, args...))
}

// inside returns the world of the document in an iframe.
func (ts *Tabs) inside(ctx context.Context, iframe *Element) (*world, error) {
	node, err := iframe.node(ctx)
	if err != nil {
		return nil, err
	}
	if inner, ok := ts.world(node.Frame); ok && node.Frame != "" {
		return inner, nil
	}
	return nil, ErrStale
}
