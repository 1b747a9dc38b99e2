package run

import "rote/internal/model/say"

var reasonTitles = map[Reason]string{
	TargetNotFound:   "The target is not on the page",
	TargetAmbiguous:  "More than one element matches",
	TargetDisabled:   "The target is disabled",
	TargetCovered:    "The target is covered",
	TargetUnstable:   "The target keeps moving",
	TargetUnusable:   "The target cannot be used",
	OptionNotFound:   "The option is not in the list",
	ValueNotHeld:     "The field did not keep the value",
	DialogChanged:    "The dialog has changed",
	WriteNotSent:     "The write was not sent",
	WriteHeld:        "A different write was held back",
	EffectMissing:    "The step did not have its effect",
	TextNotFound:     "The text did not appear",
	PageNotFound:     "The page is gone",
	ValueNotOnPage:   "The value is not on the page",
	ValueRejected:    "The site rejected the value",
	ValueAmbiguous:   "The value names several things",
	WriteRefused:     "The site refused the write",
	WriteUnanswered:  "The write may have landed",
	SiteUnreachable:  "The site cannot be reached",
	AddressRefused:   "The address is not allowed",
	SecretMissing:    "A secret is missing",
	SecretNotAllowed: "The secret is not for this host",
	FileMissing:      "A file is missing",
	TooLarge:         "Something is too large",
	SignedOut:        "The site asks to sign in",
	SignInRejected:   "The site rejected the sign-in",
	BrowserCrashed:   "The browser crashed",
	WasCancelled:     "The run was cancelled",
	WasInterrupted:   "The run was interrupted",
	TimedOut:         "The run took too long",
	Internal:         "Rote met an internal error",
	Rehearsed:        "The rehearsal stopped before the first write",
	NoCoach:          "No coach came in time",
	Declined:         "A person stopped the run",
	AccessLost:       "The run's owner has lost access",
	CannotGoOn:       "The call cannot go on after its write",
	NoSkill:          "There is no skill for this task",
	SkillQuarantined: "The skill is in quarantine",
	SlotUnusable:     "A slot cannot be used",
	NoAddress:        "There is no address to start at",
	ModelFailed:      "The model did not answer",
	AgentGaveUp:      "The agent gave up",
	AgentLimit:       "The agent reached a limit",
	AgentLooping:     "The agent was going in circles",
	NoEvidence:       "The page shows no evidence of success",
	HostRefused:      "The host is not allowed for this run",
}

// Title says in a few words what a reason means.
func (r Reason) Title() string {
	if title, known := reasonTitles[r]; known {
		return title
	}
	return say.Quote(r.Words()).Capital().String()
}
