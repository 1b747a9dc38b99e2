package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"rote/internal/access/auth"
	"rote/internal/automate/packs"
	"rote/internal/model/correction"
	"rote/internal/platform/fault"
	"rote/views/ui"
)

func (s Services) correctionTools() []tool {
	return []tool{newTool(auth.Builder, sdk.Tool{
		Name: "add_correction", Title: "Add correction",
		Annotations: &sdk.ToolAnnotations{DestructiveHint: new(false), IdempotentHint: true, OpenWorldHint: new(false)},
		Description: "Keep a fix to one step, so that every skill that meets the same problem gets it. For a run that failed, give run_id and " +
			"the fix, such as one of the failure's candidates as corrected_target: its skill is revised at once. Otherwise give host, action_type and original_target too.",
	}, s.addCorrection)}
}

type correctionArguments struct {
	RunID           string             `json:"run_id,omitempty" jsonschema:"The run whose step is corrected"`
	Step            *int               `json:"step,omitempty" jsonschema:"With run_id: the step, counted from 0. Default: the one that failed"`
	Host            string             `json:"host,omitempty"`
	Action          string             `json:"action_type,omitempty" jsonschema:"The step's action, such as click or fill"`
	OriginalTarget  *correction.Target `json:"original_target,omitempty" jsonschema:"What the step looks for: a role and a name, or css"`
	CorrectedTarget *correction.Target `json:"corrected_target,omitempty" jsonschema:"What it should use"`
	OriginalParams  correction.Params  `json:"original_params,omitempty"`
	CorrectedParams correction.Params  `json:"corrected_params,omitempty" jsonschema:"New values for the step's value, url, text or key"`
	WaitTime        float64            `json:"wait_time,omitempty" jsonschema:"Seconds that the step should be given"`
	Offset          *correction.Point  `json:"offset,omitempty" jsonschema:"Where to click, in pixels from the element's centre"`
	Fields          correction.Answers `json:"fields,omitempty" jsonschema:"With run_id, for a held write: accept or vary for each field of its differences, once a person has said so"`
	FailureReason   string             `json:"failure_reason,omitempty"`
	Description     string             `json:"description,omitempty" jsonschema:"Why. On its own it is a note for people"`
	Pack            string             `json:"pack_id,omitempty" jsonschema:"A pack's id or name. Default: the one that captures corrections"`
}

type correctionReport struct {
	ID      string          `json:"id"`
	PackID  string          `json:"pack_id"`
	Type    correction.Type `json:"correction_type"`
	Host    string          `json:"host"`
	Merged  bool            `json:"merged" jsonschema:"The same fix was already kept"`
	Notice  string          `json:"notice,omitempty" jsonschema:"What was left out or left undone"`
	Revised []string        `json:"revised" jsonschema:"The ids of the skills that got their next revision"`
}

func (s Services) addCorrection(ctx context.Context, in correctionArguments) (report correctionReport, err error) {
	capture, err := s.captureOf(ctx, in)
	if err != nil {
		return report, err
	}
	got, err := s.Packs.Capture(ctx, capture)
	if err != nil {
		return report, err
	}
	auth.NoteAction(ctx, "Add correction")
	auth.NoteHost(ctx, got.Host, "Correction", ui.CorrectionPath(got.ID))
	auth.Note(ctx, "through MCP")
	report = correctionReport{ID: got.ID, PackID: got.PackID, Type: got.Type, Host: got.Host, Merged: got.Merged, Notice: got.Notice}
	for _, revised := range got.Revised {
		report.Revised = append(report.Revised, revised.ID)
	}
	return report, nil
}

func (s Services) captureOf(ctx context.Context, in correctionArguments) (packs.Capture, error) {
	capture := packs.Capture{Origin: packs.FromAPI, Pack: in.Pack, Source: correction.Source{Person: by(ctx)}, Fix: correction.Fix{
		Host: in.Host, Action: in.Action, OriginalTarget: in.OriginalTarget, CorrectedTarget: in.CorrectedTarget, OriginalParams: in.OriginalParams,
		CorrectedParams: in.CorrectedParams, WaitTime: in.WaitTime, Offset: in.Offset, Fields: in.Fields,
		FailureReason: in.FailureReason, Description: in.Description,
	}}
	switch {
	case in.CorrectedTarget == nil && len(in.CorrectedParams) == 0 && in.WaitTime == 0 && in.Offset == nil && len(in.Fields) == 0 && in.Description == "":
		return capture, fault.Invalid("", "give a fix: corrected_target, corrected_params, wait_time, offset, fields or description")
	case in.RunID == "" && len(in.Fields) > 0:
		return capture, fault.Invalid("fields", "needs run_id")
	case in.RunID == "" && in.Step != nil:
		return capture, fault.Invalid("step", "needs run_id")
	case in.RunID == "":
		return capture, nil
	}
	r, err := s.Runner.Get(ctx, in.RunID)
	if err != nil {
		return capture, err
	}
	return s.Packs.InRun(ctx, capture, r, in.Step)
}
