package openapi

import (
	"net/http"

	"rote/handlers/api"
	"rote/internal/automate/runner"
	"rote/internal/model/paging"
	"rote/internal/model/run"
)

func runs() resource {
	return resource{"Runs", "A run is one attempt at a task, by demonstration, replay or agent.", []operation{
		op("POST /runs", "startRun", "Run a task").takes(run.TaskRequest{}).startsRun().with(idempotencyKey),
		op("POST /skills/:id/runs", "runSkill", "Run a skill with its inputs").takes(api.SkillRunRequest{}).startsRun().with(idempotencyKey),
		op("GET /runs", "listRuns", "List runs").
			with(onHost, choice[run.Status]("status", ""), text("skill", "A skill's id."), text("q", "Whole words of the task, or an exact slot value.")).paged().
			gives(paging.Page[run.Run]{}, "Newest first, without their files."),
		op("GET /runs/:id", "getRun", "Get a run").with(wait("its end")).gives(run.Run{}, "The run."),
		op("GET /runs/:id/events", "listRunEvents", "Get a run's events").with(place("after", "The seq of the last event that you have."), wait("a later event, or the end")).
			gives(api.RunProgress{}, "If status is an ended one, no event follows."),
		op("POST /runs/:id/cancel", "cancelRun", "Cancel a run").gives(run.Run{}, "The run, after up to 5 seconds for it to stop."),
		op("POST /runs/:id/retry", "retryRun", "Try a run's call again, without repeating a write").takes(run.Retry{}).startsRun(),
		op("POST /runs/:id/worked", "sayRunWorked", "Say that a run which only missed its confirmation has worked").gives(run.Run{}, "The run, which has now succeeded."),
		op("GET /runs/:id/call", "getCall", "See where a run's call stands").gives(runner.CallReport{}, "The call's runs, and what they have written."),
		op("GET /runs/:id/files/:file", "getRunFile", "Get a screenshot or a download").
			sends(http.StatusOK, "A screenshot as an image, a download as an attachment.", media{"image/*", nil}, media{"application/octet-stream", nil}),
		op("GET /runs/:id/scene", "getScene", "See what a run waits for").with(place("after", "The last turn that you have seen."), wait("a later turn")).
			gives(run.ShownScene{}, "The turn that waits for a move."),
		op("GET /runs/:id/scene/picture", "getScenePicture", "Get the live page as a picture").sends(http.StatusOK, "The page as it is now.", media{"image/*", nil}),
		op("POST /runs/:id/moves", "makeMove", "Coach a waiting run").with(wait("the run's next turn, or its end")).takes(run.Move{}).gives(run.Run{}, "The run."),
	}}
}

var idempotencyKey = header("Idempotency-Key", "A request that repeats it gets the same run, even in flight. With another body it is a 422. Keys are per token.")

func (o operation) startsRun() operation {
	return o.with(wait("the run's end")).gives(run.Run{}, "The run has ended. Its status says how.").answers(http.StatusAccepted, run.Run{}, "The run has not ended yet.")
}

var runOptions = words{
	"url":             "Where the run starts. Default: the task's first address, then the skill's own.",
	"secrets":         "Named secrets for this run only, ahead of the host's.",
	"files":           "What upload steps send, by file name.",
	"fallback":        "Who takes a task that no skill can finish. Default: agent if a model is set, else none.",
	"step_timeout_ms": "The longest wait for a step's target, and again for its effect. Default 5000.",
	"sign_in":         "The saved sign-in to start with. Default: the one that the skill was taught with.",
	"allow_hosts":     "Other hosts that the agent may visit.",
	"rehearse":        "Replay up to the first write, and send none.",
	"coach":           "Wait for a person before each step.",
}

var runNotes = []note{
	{of: run.ShownScene{}, name: "Scene"},
	{of: run.Request{}, needs: needs("task"), fields: runOptions.and(words{
		"task":         `What to do, in up to 10,000 characters. Quoted values are slots: Refund order "1042".`,
		"host":         "Picks the skill when there is no address. Not needed if only one host knows the task.",
		"steps":        "Makes the run a demonstration: Rote does these and learns from them.",
		"save_sign_in": "Save the browser's cookies and storage under this name if the run succeeds.",
		"teach":        "Have a person do the task on the live page, even if a skill knows it.",
	})},
	{of: run.TaskRequest{}, name: "RunRequest", needs: needs("task"), fields: words{"inputs": "Values by name. Each may be quoted in the task, stand there without quotes, or not be in it."}},
	{of: api.SkillRunRequest{}, fields: runOptions.and(words{"inputs": "Each input's value, under its name or its number from 1."})},
	{of: run.Run{}, about: "One attempt at a task. It is done only if status is succeeded.", fields: words{
		"skill": "The skill as it stood once the run had been counted.", "by": "The person or token that asked for it.",
		"files": "Listed once the run has ended. The screenshot may arrive just after that.", "cost": "Only where prices are set.",
		"outputs":     "What read steps found, by name: a text, a list, or a table as a list of objects.",
		"partial":     "The outputs whose list goes on, or may, past what was read.",
		"corrections": "The ids of the corrections that were applied.", "writes": "What the run sent to the site.",
		"heals": "What stood in for what.", "note": "Why a success made no usable skill.",
		"unsure": "The run was cut off during a step that may write, so writes may lack one.",
	}},
	{of: run.Failure{}, fields: words{
		"step": "Null outside any step.", "reason": "Such as target_not_found.", "message": "A sentence that a builder can act on.",
		"awaited": "What the step waited for, in order.", "candidates": "The elements that came nearest to the target.",
		"differences": "For write_held: the fields that the write's contract does not explain. Feedback can answer for each.",
		"suggestions": "For no_skill: the host's skills that come nearest to the task, the nearest first. Rote runs none of them by itself.",
	}},
	{of: run.Suggestion{}, fields: words{"id": "The skill's id.", "task": "The skill's task, with its blanks."}},
	{of: run.DoneBy{}, about: "The skill that the agent picked for a task in other words, and that did all of it."},
	{of: run.NewWording{}, about: "The words of a task that found no skill, as a wording for the skill that then did it. Rote does not add it by itself."},
	{of: run.Difference{}, fields: words{
		"field": "Its name, as it would have been sent.", "expected": "The value that the contract asks for, or words for what it asks for.",
		"sent": "What the page would have sent.",
	}},
	{of: run.Write{}, fields: words{
		"status":     "The site's final answer, or 0 if none came. After 0, 408 or a 5xx, the write may still have landed.",
		"redirected": "The first answer was a redirect, so status is that of the page that it led to.",
	}},
	{of: run.Box{}, about: "A rectangle on a screenshot, in fractions of its width and height."},
	{of: run.Move{}, needs: needs("turn", "move")},
	{of: run.Event{}, name: "RunEvent", fields: words{"write": "The write that is about to leave, or that has."}},
	{of: api.Problem{}, about: "An error, in the form of RFC 9457.", fields: words{"detail": "Names the cause and the field.", "field": "The input at fault, such as steps[2].target."}},
}
