package run

import (
	"maps"
	"slices"

	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// Retry asks for a call's next run.
type Retry struct {
	// Coach has a person review each step.
	Coach bool `json:"coach,omitempty"`
	// Secrets and Files are those that the call was given, which are erased with each run's end.
	Secrets map[string]string `json:"secrets,omitempty"`
	Files   map[string][]byte `json:"files,omitempty"`
	// Landed is what a person has found on the site, of the writes whose outcome is unknown.
	Landed *bool `json:"landed,omitempty"`
	// SendAgain is a person's word that the run shall start from the first step, and send every write again.
	SendAgain bool `json:"send_again,omitempty"`
}

// Conflict refuses a retry because of one of the call's runs.
type Conflict struct {
	RunID string
	words string
}

// NewConflict returns a conflict whose words speak of that run as "this run".
func NewConflict(runID, words string) error { return &Conflict{RunID: runID, words: words} }

// Words says why, to a person who is shown that run.
func (c *Conflict) Words() string { return c.words }

func (c *Conflict) Error() string { return "Run " + c.RunID + ": " + c.words }

// Unwrap returns the conflict as a fault.
func (c *Conflict) Unwrap() error { return fault.New(fault.KindConflict, "%s", c.Error()) }

const (
	alreadyDone = "This run has done the call, so nothing was run again."
	triedSince  = "This run has tried the call since. Look at it before you decide."
)

// ErrCallErased refuses a call whose ledger is no longer whole.
var ErrCallErased = fault.New(fault.KindConflict, "A run of this call has been erased, so Rote cannot tell what the call has written. Check the site, and then start the task anew.")

// Next is what a retry comes to.
type Next struct {
	// Doubted is the run whose writes the retry answers for, if it does.
	Doubted string
	// Asks is set if the new run must wait for such an answer.
	Asks bool
	// Waiting is the run that waits for this answer already. No new run is made then.
	Waiting string
}

// Next decides a retry that was asked for on one of the call's runs.
func (t Tries) Next(asked string, retry Retry) (Next, error) {
	if err := t.checkOpen(asked, retry); err != nil {
		return Next{}, err
	}
	latest := t.Latest()
	doubted, hasDoubt := t.LastDoubted()
	switch {
	case retry.SendAgain:
		return Next{}, nil
	case retry.Landed != nil && !hasDoubt && !latest.Unconfirmed:
		return Next{}, fault.Invalid("landed", "answers for a write of unknown outcome, and this call has none")
	case latest.AsksOutcome:
		return Next{Doubted: doubted.ID, Waiting: latest.ID}, nil
	case latest.Unconfirmed && latest.Landed == nil && (retry.Landed == nil || *retry.Landed):
		return Next{}, NewConflict(latest.ID, "This run made its last write, and only missed the confirmation. Check the site, and say whether it worked.")
	case retry.Landed != nil && !hasDoubt: // the write passed its own checks, and only a later text is missing
		return Next{}, fault.Invalid("landed", "cannot take back a write that the site has confirmed; give send_again to repeat it")
	case retry.Landed != nil:
		return Next{Doubted: doubted.ID}, nil
	}
	return Next{Asks: hasDoubt}, nil
}

// checkOpen refuses a call that is done or at work. It also refuses a person's word about a run that is no longer the latest,
// since what they saw on the site was seen before that later run.
func (t Tries) checkOpen(asked string, retry Retry) error {
	if retry.SendAgain && retry.Landed != nil {
		return fault.Invalid("landed", "cannot be given with send_again, which sends every write whatever became of it")
	}
	latest := t.Latest()
	answersQuestion := latest.AsksOutcome && retry.Landed != nil
	switch {
	case latest.Status == Succeeded:
		return NewConflict(latest.ID, alreadyDone)
	case latest.MarkedDone:
		return NewConflict(latest.ID, "A person has marked this run's row done, so nothing was run again.")
	case !t.Whole():
		return ErrCallErased
	case latest.AsksOutcome && !answersQuestion:
		return NewConflict(latest.ID, "This run is waiting for a person to say whether a write landed.")
	case !latest.Status.Ended() && !answersQuestion:
		return NewConflict(latest.ID, "This run is already at work on the call.")
	}
	isCurrent := asked == latest.ID || answersQuestion && asked == t[len(t)-2].ID
	if (retry.SendAgain || retry.Landed != nil) && !isCurrent {
		return NewConflict(latest.ID, triedSince)
	}
	return nil
}

// CanGoOn reports whether a retry would go on with no word from a person.
func (t Tries) CanGoOn() bool {
	latest := t.Latest()
	next, err := t.Next(latest.ID, Retry{})
	return err == nil && !next.Asks && !latest.stoppedFor(CannotGoOn)
}

// CheckWorked says why a person cannot call a run done, if they cannot.
func (t Tries) CheckWorked(asked string) error {
	switch latest := t.Latest(); {
	case latest.Status == Succeeded:
		return NewConflict(latest.ID, alreadyDone)
	case latest.ID != asked || latest.NextRunID != "":
		return NewConflict(latest.ID, triedSince)
	case !latest.Unconfirmed || latest.Landed != nil:
		return fault.New(fault.KindConflict, "Only a run that made its last write, and missed nothing but the confirmation, can be said to have worked.")
	}
	return nil
}

// IsAboutLastWrite reports whether "the task is not done" can only mean that the doubted writes did not land.
// It cannot if the task has more to write after them.
func (s Standing) IsAboutLastWrite(steps []skill.Step) bool {
	mayWrite := func(step skill.Step) bool {
		return step.Effect.Wrote() || step.Effect == nil && step.Action.Has(skill.Submits)
	}
	for _, doubted := range s.Doubted {
		rest := slices.DeleteFunc(slices.Clone(steps[min(doubted.Step+1, len(steps)):]), func(step skill.Step) bool { return !mayWrite(step) })
		// A write that is only suspected may be the task's one write, made sooner than Rote knows.
		if len(rest) > 1 || len(rest) == 1 && doubted.Method != "" {
			return false
		}
	}
	return true
}

// Needs names what a retry must be given again.
type Needs struct {
	Secrets, Files []string
}

// NeedsFor returns those of a call's own secrets and files that a skill's steps use. With no steps to go by, it returns them all.
// A step that is passed over counts too, since only a secret that a run knows is masked when the site echoes it.
// A secret of the host's with the same name is no stand-in, since it may be another account's.
func (k KeptCall) NeedsFor(steps []skill.Step) Needs {
	needs := Needs{Secrets: slices.Clone(k.Secrets), Files: slices.Clone(k.Files)}
	if len(steps) == 0 {
		return needs
	}
	needs.Secrets = slices.DeleteFunc(needs.Secrets, func(name string) bool {
		isIt := func(r skill.Reference) bool { return r.Name == name && !r.Asked }
		return !slices.ContainsFunc(steps, func(step skill.Step) bool { return slices.ContainsFunc(step.References(), isIt) })
	})
	if !slices.ContainsFunc(steps, func(step skill.Step) bool { return step.Action.Has(skill.TakesFile) }) {
		needs.Files = nil
	}
	return needs
}

// Check names the first thing that a retry lacks.
func (n Needs) Check(retry Retry) error {
	const erased = "is needed again, since what a call is given for one run is erased when that run ends"
	for _, name := range n.Secrets {
		if retry.Secrets[name] == "" {
			return fault.Invalid("secrets."+name, erased)
		}
	}
	for _, name := range n.Files {
		if _, given := retry.Files[name]; !given {
			return fault.Invalid("files."+name, erased)
		}
	}
	return nil
}

func namesOf[T any](named map[string]T) []string { return slices.Sorted(maps.Keys(named)) }
