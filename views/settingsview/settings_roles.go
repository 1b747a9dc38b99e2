package settingsview

import (
	"time"

	"rote/internal/access/auth"
	"rote/views/ui"
)

// The forms about people and what they may do.
const (
	FormToken    ui.FormID = "token-form"
	FormPassword ui.FormID = "password-form"
	FormInvite   ui.FormID = "invite-form"
)

func roleSummary(role auth.Role) string {
	switch role {
	case auth.Admin:
		return "Does all that a builder does, deprecates skills, restricts and forgets hosts, and manages people and settings."
	case auth.Builder:
		return "Runs, teaches and coaches tasks, keeps packs and secrets, and asks the copilot."
	default:
		return "Sees skills, runs and conversations, and changes nothing."
	}
}

// roleOptions lists the roles up to one.
func roleOptions(most auth.Role) []ui.Option {
	var all []ui.Option
	for _, role := range auth.Roles() {
		if most.Covers(role) {
			all = append(all, ui.Option{Value: string(role), Label: ui.Capital(string(role))})
		}
	}
	return all
}

func linkExpiry(at time.Time) string { return at.UTC().Format("2 Jan 2006, 15:04 UTC") }
