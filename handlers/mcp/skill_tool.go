package mcp

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"rote/internal/access/auth"
	"rote/internal/automate/library"
	"rote/internal/automate/runner"
	"rote/internal/model/run"
)

// skillToolRole is that of run_task, since even a skill that only reads works the site with its saved sign-in.
const skillToolRole = auth.Builder

// skillTool is run_task for one skill, with its inputs as the arguments.
func (s Services) skillTool(offered library.OfferedTool) tool {
	callable := runner.CallableOf(offered.Skill)
	parameters, writes := parametersOf(callable), callable.MayWrite()
	return tool{
		Tool: sdk.Tool{
			Name: offered.Tool.Name, Title: callable.Title, Description: describe(offered.Tool.Description, callable),
			InputSchema: parameters.schema(), OutputSchema: reportSchema(callable.Outputs()),
			Annotations: &sdk.ToolAnnotations{ReadOnlyHint: !writes, DestructiveHint: &writes, IdempotentHint: !writes, OpenWorldHint: new(true)},
		},
		role: skillToolRole, action: "Run skill",
		call: func(ctx context.Context, arguments []byte) (any, error) {
			in, err := parameters.read(arguments)
			if err != nil {
				return nil, err
			}
			in.SkillID = callable.ID
			// A client may call a tool that only reads without asking anybody, so no agent may take over and write.
			if !writes {
				in.Fallback = run.FallbackNone
			}
			return s.runTask(ctx, in)
		},
	}
}

func describe(own string, c runner.Callable) string {
	lines := []string{fmt.Sprintf("Does this task on %s: %s", c.Host, cmp.Or(c.Title, c.Task))}
	if own != "" {
		lines = []string{own, lines[0]}
	}
	if outputs := c.Outputs(); len(outputs) > 0 {
		lines = append(lines, "Its outputs are: "+strings.Join(outputs, ", ")+".")
	}
	if c.MayWrite() {
		lines = append(lines, "It may change things on the site, so read summary before you call again. For a second try, use retry_run.")
	} else {
		lines = append(lines, "It only reads.")
	}
	if c.ApproveWrites && c.MayWrite() {
		lines = append(lines, "Each write waits for a person's approval.")
	}
	return strings.Join(lines, "\n")
}

// reportSchema names a skill's outputs. It requires none, since a run that stops early has not read them.
func reportSchema(outputs []string) *jsonschema.Schema {
	schema := schemaOf[taskReport]()
	named := schema.Properties["outputs"]
	named.Properties = map[string]*jsonschema.Schema{}
	for _, name := range outputs {
		named.Properties[name] = named.AdditionalProperties.CloneSchemas()
	}
	return schema
}
