package openapi

import (
	"net/http"

	"rote/handlers/api"
	"rote/internal/access/auth"
	"rote/internal/admin/erasure"
	"rote/internal/model/audit"
	"rote/internal/model/paging"
	"rote/internal/model/people"
)

func peopleAndAdmin() resource {
	return resource{"People", "Who may use Rote, and what they have done.", []operation{
		op("GET /people", "listPeople", "List people").with(text("q", "Part of a name.")).paged().gives(paging.Page[people.Person]{}, "A page of people."),
		op("POST /people", "invitePerson", "Invite a person").takes(api.Invitation{}).answers(http.StatusCreated, auth.Link{}, "The link with which they join."),
		op("PUT /people/:name", "changePerson", "Set a person's role, or disable them").takes(auth.PersonChange{}).gives(people.Person{}, "The person."),
		op("DELETE /people/:name", "withdrawInvitation", "Take back an invitation").givesNothing(),
		op("POST /people/:name/reset", "resetPassword", "Void a person's password and sign-ins").gives(auth.Link{}, "The link with which they choose a new one."),
		op("GET /audit", "listAuditEntries", "Read the audit log").
			with(text("q", "Text to look for."), text("actor", "A person's or a token's name."), choice[audit.Outcome]("outcome", "")).paged().
			gives(paging.Page[audit.Entry]{}, "Newest first."),
		op("POST /erasure/preview", "previewErasure", "List what holds a value").takes(erasure.Request{}).
			gives(erasure.Traces{}, "What an erasure would erase, and what would stay."),
		op("POST /erasure", "erase", "Erase everything that holds a value").
			about("`keep` spares the matches with those ids. `only` spares all others.").takes(erasure.Request{}).
			gives(erasure.Traces{}, "What was erased, and what still holds the value."),
	}}
}

var peopleNotes = []note{
	{of: api.Invitation{}, needs: needs("name", "role"), shapes: map[string]any{"role": auth.Viewer}},
	{of: auth.Link{}, name: "PasswordLink"},
	{of: erasure.Request{}, name: "ErasureRequest", needs: needs("value")},
	{of: erasure.Traces{}, name: "ErasureTraces"},
	{of: erasure.Match{}, name: "ErasureMatch"},
	{of: erasure.Excerpt{}, name: "ErasureExcerpt"},
}
