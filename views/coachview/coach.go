package coachview

import (
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/views/ui"
)

// CoachData is a run with what it shows to a person. The scene is zero until the run first waits.
type CoachData struct {
	Run run.Run
	run.ShownScene
	// NoWorker is set if the run is queued and no process takes runs.
	NoWorker bool
	// Refusal says why the move that led to this page did nothing.
	Refusal string
}

// Coach is the live page beside the steps so far.
func Coach(d CoachData) ui.Page {
	return ui.Page{Title: "Coach", Section: ui.SectionRuns, Body: coachPage(d)}
}

// CoachPart is a part of the live page that a stream replaces whenever its state changes.
type CoachPart struct {
	Event, State string
	// PerTurn is set for a part that holds what a person types, and so changes only with the turn.
	PerTurn bool
	Body    templ.Component
}

// CoachParts lists the parts of the live page. The status comes last, since it invites the next move.
func CoachParts(d CoachData) []CoachPart {
	turn := fmt.Sprint(d.Turn)
	return []CoachPart{
		{"picture", fmt.Sprint(d.Pictures), false, templ.Raw(d.picturePath())},
		{"mark", fmt.Sprint(d.Box), false, coachMark(d.Box)},
		{"tools", turn, true, coachTools(d)},
		{"entry", turn, true, coachEntry(d)},
		// The page may have been made before the skill was deprecated, in the same turn.
		{"panel", fmt.Sprint(d.Turn, d.SkillDeprecated), !d.SkillDeprecated, coachPanel(d)},
		{"search", turn, true, coachSearch(d)},
		{"elements", fmt.Sprint(d.Elements), false, coachElements(d)},
		{"status", fmt.Sprint(d.Open, d.Turn, d.Address, d.Run.Status, d.NoWorker), false, coachStatus(d)},
	}
}

func (d CoachData) picturePath() string {
	if d.Pictures == 0 {
		return ""
	}
	return fmt.Sprintf("%s/picture?n=%d", ui.CoachPath(d.Run.ID), d.Pictures)
}

func (d CoachData) movesPath() string { return ui.CoachPath(d.Run.ID) + "/moves" }

func (d CoachData) offers(kind run.MoveKind) bool { return slices.Contains(d.Moves, kind) }

func (d CoachData) teaching() bool { return d.Need == run.NeedsTeaching }

func (d CoachData) awaitsDrop() bool { return d.Entry != nil && d.Entry.Kind == run.EnterDrop }

// stopLoss says what stopping the run would lose, and what it would leave on the site.
func (d CoachData) stopLoss() string {
	if d.teaching() && len(d.Done) > 0 {
		return "The steps so far will not be saved as a skill. " + d.Written
	}
	return d.Written
}

// tools lists what pointing can mean in this turn. The first is the default.
func (d CoachData) tools() []ui.Option {
	if !d.teaching() {
		return []ui.Option{{Value: "", Label: "Correct the target"}, {Value: string(run.ToAim), Label: "Move the click point"}}
	}
	tools := []ui.Option{{Value: "", Label: "Use"}, {Value: string(run.ToDoubleClick), Label: "Double-click"}, {Value: string(run.ToRightClick), Label: "Right-click"}}
	for _, spec := range skill.Actions(skill.Drag, skill.Expect, skill.Read) {
		if spec.CoachLabel != "" {
			tools = append(tools, ui.Option{Value: string(spec.Action), Label: spec.CoachLabel})
		}
	}
	return tools
}

var coachTitles = map[run.Need]string{
	run.NeedsTeaching: "Teach the task", run.NeedsReview: "Next step", run.NeedsHelp: "The run has stopped",
	run.NeedsConsent: "Approve this write?", run.NeedsValue: "The run needs a value",
}

var coachKeys = []ui.Option{
	{Value: "Enter", Label: "Enter"}, {Value: "Escape", Label: "Escape"}, {Value: "Tab", Label: "Tab"}, {Value: "Space", Label: "Space"}, {Value: "ArrowDown", Label: "Down"}, {Value: "ArrowUp", Label: "Up"}, {Value: "Backspace", Label: "Backspace"},
}
