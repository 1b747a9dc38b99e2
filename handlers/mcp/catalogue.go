package mcp

import (
	"context"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"rote/internal/access/auth"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// catalogue has the tools that each caller is offered: the built-in ones of their role, and the skills' own on the hosts that they see.
// Those are read for each request, so that every process has them as they are now.
type catalogue struct {
	Services
	builtIn []tool
}

// standIn is the one tool under which the SDK knows all the skills' own, since only a call that it dispatches
// gets its result completed for the caller's version. No skill's tool can have this name.
const standIn = "rote.skill"

type skillToolKey struct{}

func (c catalogue) addTo(server *sdk.Server) {
	for _, t := range c.builtIn {
		server.AddTool(&t.Tool, c.handlerOf(t))
	}
	server.AddTool(&sdk.Tool{Name: standIn, InputSchema: schemaOf[struct{}]()}, func(ctx context.Context, call *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		found, _ := ctx.Value(skillToolKey{}).(tool)
		return c.handlerOf(found)(ctx, call)
	})
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			switch request := request.(type) {
			case *sdk.ListToolsRequest:
				return c.list(ctx, request.Params)
			case *sdk.CallToolRequest:
				var err error
				if ctx, err = c.route(ctx, request.Params); err != nil {
					return nil, err
				}
			}
			return next(ctx, method, request)
		}
	})
}

// list has the built-in tools on its first page. A cursor is the name of a page's last tool.
func (c catalogue) list(ctx context.Context, params *sdk.ListToolsParams) (sdk.Result, error) {
	list := &sdk.ListToolsResult{Tools: []*sdk.Tool{}}
	list.CacheScope = "private"
	role, after := auth.ActorOf(ctx).Role, ""
	if params != nil {
		after = params.Cursor
	}
	if after != "" && !isToolName(after) {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "the cursor is none that Rote has given"}
	}
	for _, t := range c.builtIn {
		if after == "" && role.Covers(t.role) {
			list.Tools = append(list.Tools, &t.Tool)
		}
	}
	if !role.Covers(skillToolRole) {
		return list, nil
	}
	page, err := c.Library.Tools(ctx, after)
	if err != nil {
		return nil, c.internalError(ctx, "tools/list", err)
	}
	for _, offered := range page.Items {
		list.Tools = append(list.Tools, new(c.skillTool(offered).Tool))
	}
	list.NextCursor = page.Next
	return list, nil
}

// route turns a call of a skill's tool into one of the stand-in.
func (c catalogue) route(ctx context.Context, params *sdk.CallToolParamsRaw) (context.Context, error) {
	if slices.ContainsFunc(c.builtIn, func(t tool) bool { return t.Name == params.Name }) {
		return ctx, nil
	}
	unknown := &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf("unknown tool %.80q", params.Name)}
	if !isToolName(params.Name) {
		return ctx, unknown
	}
	offered, err := c.Library.ToolNamed(ctx, params.Name)
	if fault.Is(err, fault.KindNotFound) {
		return ctx, unknown
	}
	if err != nil {
		return ctx, c.internalError(ctx, params.Name, err)
	}
	params.Name = standIn
	return context.WithValue(ctx, skillToolKey{}, c.skillTool(offered)), nil
}

func isToolName(name string) bool {
	_, err := skill.Tool{Name: name}.Checked()
	return err == nil
}

func (s Services) internalError(ctx context.Context, of string, err error) error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: s.shown(ctx, of, err).Error()}
}
