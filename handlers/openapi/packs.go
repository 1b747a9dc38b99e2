package openapi

import (
	"net/http"

	"rote/handlers/api"
	"rote/internal/automate/packs"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/paging"
)

func packsResource() resource {
	return resource{"Packs", "A pack is a named, exportable set of corrections.", []operation{
		op("GET /packs", "listPacks", "List packs").with(text("q", "Words of a name, description, tag or category.")).paged().gives(paging.Page[pack.Pack]{}, "A page of packs."),
		op("POST /packs", "createPack", "Make a pack").takes(packs.PackChange{}).answers(http.StatusCreated, pack.Pack{}, "The pack."),
		op("GET /packs/:id", "getPack", "Get a pack").gives(pack.Pack{}, "The pack."),
		op("PATCH /packs/:id", "updatePack", "Change a pack").takes(packs.PackChange{}).gives(packs.ChangedPack{}, "The pack, with the quarantined skills that it now mends."),
		op("DELETE /packs/:id", "deletePack", "Erase a pack with its corrections").givesNothing(),
		op("GET /packs/:id/statistics", "getPackStatistics", "Sum up a pack").gives(pack.Statistics{}, "Its figures."),
		op("GET /packs/:id/export", "exportPack", "Export a pack").with(text("format", "json, the default, or yaml.")).
			sends(http.StatusOK, "The file.", media{jsonType, packs.File{}}, media{"application/yaml", packs.File{}}),
		op("POST /packs/import", "importPack", "Import a pack").about("It is all or nothing, and adds nothing the second time.").
			with(preview, choice[packs.OnConflict]("on_conflict", "What to do where the pack and the file fix one problem differently.")).takesFile("An exported file, in JSON or YAML.").
			gives(oneOf{packs.Imported{}, packs.Plan{}}, "A pack of that name was there; or, for a preview, the plan.").answers(http.StatusCreated, packs.Imported{}, "A new pack."),
	}}
}

func corrections() resource {
	uncaptured := flag("uncaptured", "Only feedback whose correction could not be kept.")
	return resource{"Corrections", "A correction is one fix to a step. Feedback on a run can bring one.", []operation{
		op("GET /corrections", "listCorrections", "List corrections").
			with(text("pack_id", "Only this pack's."), onHost, choice[correction.Type]("type", ""), choice[pack.CorrectionState]("state", ""), text("q", "Words of the fix.")).paged().
			gives(paging.Page[pack.Correction]{}, "A page of corrections."),
		op("POST /corrections", "addCorrection", "Keep a correction").takesLoosely(packs.Submission{}).
			gives(packs.Captured{}, "The same fix was there, and has one more source.").answers(http.StatusCreated, packs.Captured{}, "A new correction."),
		op("GET /corrections/:id", "getCorrection", "Get a correction").gives(packs.Detail{}, "The correction, with its latest sources and uses."),
		op("PATCH /corrections/:id", "updateCorrection", "Edit, switch or move a correction").takes(api.CorrectionChange{}).gives(packs.Captured{}, "The correction."),
		op("DELETE /corrections/:id", "deleteCorrection", "Erase a correction").givesNothing(),
		op("POST /runs/:id/feedback", "giveRunFeedback", "Give feedback on a run").takesFeedback(),
		op("GET /runs/:id/feedback", "listRunFeedback", "List a run's feedback").with(uncaptured).paged().gives(paging.Page[pack.Feedback]{}, "A page of feedback."),
		op("POST /feedback", "giveFeedback", "Give feedback on a run that was made elsewhere").takesFeedback(),
		op("GET /feedback", "listFeedback", "List all feedback").with(uncaptured).paged().gives(paging.Page[pack.Feedback]{}, "A page of feedback."),
	}}
}

func (o operation) takesFeedback() operation {
	return o.takesLoosely(packs.Feedback{}).gives(packs.Heard{}, "The feedback, with the correction that it brought, if any.")
}

var packNotes = []note{
	{of: pack.Statistics{}, name: "PackStatistics"},
	{of: correction.Fix{}, fields: words{
		"correction_type": "Inferred from the other fields unless it is given.", "wait_time": "Seconds that the step is given.",
		"coordinates": "Where to click, from the element's top left corner.", "offset": "Where to click, from the element's centre.",
		"fields": "For a run whose write was held: an answer for each field of its differences. Rote fills in write and the terms.",
	}},
	{of: correction.Input{}, name: "NewFix"},
	{of: packs.Submission{}, name: "NewCorrection"},
	{of: packs.Captured{}, name: "CapturedCorrection", fields: words{
		"merged": "The same fix was already kept.", "notice": "What was left out or left undone.", "revised": "The skills that got their next revision.",
	}},
	{of: packs.Detail{}, name: "CorrectionDetail"},
	{of: packs.StepCorrection{}, name: "StepCorrection"},
	{of: packs.Feedback{}, name: "NewFeedback", needs: needs("verdict"), shapes: map[string]any{"corrections": correction.Input{}}},
	{of: packs.Heard{}, name: "HeardFeedback"},
}
