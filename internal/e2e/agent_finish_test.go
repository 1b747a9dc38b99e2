package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

func TestAgentFinishing(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	answer := func(evidence, text string) move {
		return move{tool: "finish", args: args{"success": true, "evidence": evidence, "answer": text}}
	}

	t.Run("an answer that retells the run does not cost the skill", func(t *testing.T) {
		model.plays(addMoves[0], addMoves[1], answer(saved, "I added the part."), finish(saved))
		stepsOf(t, rote, rote.Succeed(t, byAgent(NewSite(t, page(addForm)), `Add part "bolt"`)))
		wantText(t, told(model.asked()[3]), "call finish again without it")
	})

	t.Run("an answer that the model insists on makes no skill", func(t *testing.T) {
		model.plays(addMoves[0], addMoves[1], answer(saved, "It went well."), answer(saved, "It went well."))
		if got := rote.Succeed(t, byAgent(NewSite(t, page(addForm)), `Add part "bolt"`)); got.Skill != nil || got.Outputs["answer"].Text != "It went well." {
			t.Errorf("got %v and skill %v", got.Outputs, got.Skill)
		}
	})

	t.Run("an answer that was copied from the page is asked to be read", func(t *testing.T) {
		model.plays(answer("In stock", "14"), move{tool: "read", on: `text "14"`, args: args{"as": "stock"}}, finish("In stock"))
		got := rote.Succeed(t, byAgent(NewSite(t, page(`<dl><dt>In stock<dd>14</dl>`)), "How many are in stock?"))
		if steps := stepsOf(t, rote, got); len(steps) != 1 || got.Outputs["stock"].Text != "14" {
			t.Errorf("learned %q and read %v", steps, got.Outputs)
		}
	})

	t.Run("evidence may be a whole line", func(t *testing.T) {
		model.plays(addMoves[0], addMoves[1], finish(`[e5] status "`+saved+`"`))
		rote.Succeed(t, byAgent(NewSite(t, page(addForm)), `Add part "bolt"`))
	})

	t.Run("a label is refused as a label", func(t *testing.T) {
		model.plays(finish("Stock"))
		rote.Fail(t, byAgent(NewSite(t, page(`<table aria-label=Stock><tr><td>14</table>`)), "Read it"), run.AgentGaveUp)
		wantText(t, told(model.asked()[1]), "only an element's label")
	})

	t.Run("a page that says how long it took hides no loop", func(t *testing.T) {
		var loads atomic.Int32
		site := NewSite(t, Pages{"/": Render(func(*http.Request) string { return fmt.Sprintf("<a href=/>Again</a><p>Page: %dms", loads.Add(1)) })})
		model.plays(slices.Repeat([]move{click(`link "Again"`)}, 6)...)
		rote.Fail(t, byAgent(site, "Find the exit"), run.AgentLooping)
	})
}
