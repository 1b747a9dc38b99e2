package mcp

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/go-json-experiment/json/jsontext"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"rote/handlers/api"
	"rote/internal/access/auth"
	"rote/internal/format/jsonin"
	"rote/internal/model/audit"
	"rote/internal/platform/fault"
)

type tool struct {
	sdk.Tool
	// role is the least that is needed.
	role auth.Role
	// action is what the audit log calls a refused call. It is in Rote's own words, which a skill's title is not.
	action string
	call   func(ctx context.Context, arguments []byte) (any, error)
}

// A failing result is one that the caller must not take for a success, although the call itself went well.
type failing interface{ failed() bool }

// newTool reads arguments as the API reads a body. The SDK's own check would quote a wrong value, which may be a secret,
// and would round a long number.
func newTool[In, Out any](role auth.Role, about sdk.Tool, call func(context.Context, In) (Out, error)) tool {
	about.InputSchema, about.OutputSchema = schemaOf[In](), schemaOf[Out]()
	return tool{Tool: about, role: role, action: about.Title, call: func(ctx context.Context, arguments []byte) (any, error) {
		var in In
		if len(arguments) > 0 {
			if err := jsonin.Strict(arguments, &in); err != nil {
				return nil, err
			}
		}
		return call(ctx, in)
	}}
}

func readsOnly() *sdk.ToolAnnotations {
	return &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}
}

// handlerOf answers a fault as the tool's result, where the model can read it and mend its call.
func (s Services) handlerOf(t tool) sdk.ToolHandler {
	return func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		if attached, ok := ctx.Value(requestKey{}).(context.Context); ok {
			ctx = attached
		}
		ctx, readNotes := auth.TakeNotes(ctx)
		defer func() { s.record(ctx, readNotes()) }()
		result, err := t.perform(ctx, request.Params.Arguments)
		if err == nil {
			return result, nil
		}
		if fault.Is(err, fault.KindForbidden) {
			auth.NoteAction(ctx, t.action)
			auth.NoteRefused(ctx)
		}
		return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: s.shown(ctx, t.Name, err).Error()}}}, nil
	}
}

// shown keeps the text of any error that is not a fault for the log.
func (s Services) shown(ctx context.Context, toolName string, err error) error {
	if _, safe := errors.AsType[*fault.Error](err); safe {
		return err
	}
	id := auth.VisitOf(ctx).ID
	if ctx.Err() == nil {
		s.Log.Error("tool failed", "tool", toolName, "request_id", id, "error", err)
	}
	return fmt.Errorf("internal error; Rote's log has the cause, under the request id %s", id)
}

// record gives a call that changed something, or was refused, an entry of its own in the audit log.
// The request's one entry would not do for the calls of a batch.
func (s Services) record(ctx context.Context, notes auth.Notes) {
	if notes.Action == "" {
		return
	}
	entry := audit.Entry{Actor: by(ctx), Action: notes.Action, Detail: notes.Detail, Outcome: audit.Done}
	if notes.Refused {
		entry.Outcome = audit.Refused
	}
	if notes.About != nil {
		entry.Subject = *notes.About
	}
	if err := s.Auth.Record(ctx, entry); err != nil {
		s.Log.Error("audit entry not stored", "action", entry.Action, "by", entry.Actor, "request_id", auth.VisitOf(ctx).ID, "error", err)
	}
}

func (t tool) perform(ctx context.Context, arguments []byte) (_ *sdk.CallToolResult, err error) {
	// The SDK calls a tool on a goroutine of its own, which the server's middleware does not cover.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := auth.Require(ctx, t.role); err != nil {
		return nil, err
	}
	out, err := t.call(ctx, arguments)
	if err != nil {
		return nil, err
	}
	encoded, err := api.Encode(out)
	outcome, mayFail := out.(failing)
	return &sdk.CallToolResult{
		StructuredContent: jsontext.Value(encoded), Content: []sdk.Content{&sdk.TextContent{Text: string(encoded)}}, IsError: mayFail && outcome.failed(),
	}, err
}

// within checks an optional number, and gives its default.
func within(field string, n *int, fallback, least, most int) (int, error) {
	if n == nil {
		return fallback, nil
	}
	if *n < least || *n > most {
		return 0, fault.Invalid(field, "must be a whole number from %d to %d", least, most)
	}
	return *n, nil
}
