package library

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"rote/db"
	"rote/internal/model/host"
	"rote/internal/model/scope"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

var errNoRev = fault.Invalid("rev", "must be the revision that the change was made to, from 1")

// proposal is a rewrite that has been checked and is ready to be saved.
type proposal struct {
	Rewritten
	recording Recording
	// others are the wordings that the skill keeps besides its task.
	others              []skill.Wording
	reslotted, retasked bool
	secrets             map[string]string
	knownSecrets        []string
}

func (l *Library) propose(ctx context.Context, q *db.Queries, s db.Skill, change Rewrite) (p proposal, err error) {
	if change.Rev < 1 {
		return p, errNoRev
	}
	base, err := l.editedVersion(ctx, q, s, change.Rev)
	if err != nil {
		return p, err
	}
	edited, err := editScript(base.script, s.Host, change)
	if err != nil {
		return p, err
	}
	task, err := editTask(base, change.Task, edited.Secrets)
	if err != nil {
		return p, err
	}
	next, err := skill.Reslot(edited.Script, len(base.script.Inputs), append([]skill.Wording{base.wording}, base.others...), task)
	if err != nil {
		return p, err
	}
	script, wording := next.Script, next.Task.Asked()
	if p.recording, err = redraft(s, base.held, wording, script); err != nil {
		return p, err
	}
	if err := checkHosts(ctx, script); err != nil {
		return p, err
	}
	if other, err := finds(ctx, q, s.Host, task); err != nil || other != "" && other != s.ID {
		return p, cmp.Or(err, errWordingTaken)
	}
	draft := p.recording.Draft
	p.recording.Origin, p.secrets, p.reslotted, p.retasked = skill.FromEdit, edited.Secrets, next.Reslotted() || base.reslotted, wording.Stored() != base.wording.Stored()
	p.Wording = skill.Wording{Text: maskedWording(wording.Text, draft.Script), Slots: wording.Slots}
	p.Task, p.Script, p.Cautions = p.Wording.Public(draft.Inputs), withoutPasswords(draft.Script), edited.Cautions
	p.Changes = Diff(new(withoutPasswords(base.script)), &p.Script)
	rewordsInMemory := p.retasked && (!s.Persisted || draft.Sensitive != "")
	p.KeepsState = !next.Reslotted() && change.Rev == s.Rev && sameScript(draft.Script, base.script) && !rewordsInMemory
	p.Revises = !p.KeepsState || !draft.Inputs.Equal(base.script.Inputs)
	if draft.Sensitive != "" && s.Persisted {
		p.Cautions = append(p.Cautions, draft.Sensitive+" Rote never stores such text, so the skill would be lost when Rote stops.")
	}
	p.sortWordings(base, next)
	return p, p.noteSecrets(ctx, q)
}

func editScript(script skill.Script, host string, change Rewrite) (skill.Edited, error) {
	// The inputs change first, so that a step may name a new one. A renamed one answers to both names.
	script, err := script.EditInputs(change.Inputs)
	if err != nil {
		return skill.Edited{}, err
	}
	if change.Start != nil {
		if script = script.WithStart(*change.Start); skill.NamesSlot(script.Start) {
			return skill.Edited{}, fault.Invalid("start", "names a value that is no input; %s", script.Inputs.Takes())
		}
		if other := skill.HostOf(script.Start); other != "" && other != host {
			return skill.Edited{}, fault.Invalid("start", "must be on %s, since skills never cross hosts", host)
		}
	}
	if change.Steps == nil {
		change.Steps = skill.Unchanged(script)
	}
	edited, err := skill.Edit(script, change.Steps)
	for name, value := range edited.Secrets {
		edited.Script = edited.WithSecret(name, value)
	}
	return edited, err
}

// editTask reads the task of an edit. A password that the old one spelled out follows its step into a named secret.
func editTask(base version, typed *string, secrets map[string]string) (skill.Task, error) {
	shown := base.shownWording()
	if typed != nil && *typed != base.task && *typed != shown.Named(base.script.Inputs) {
		if strings.Contains(*typed, secret.Hidden) {
			return skill.Task{}, fault.Invalid("task", "has a hidden part; take it out, or write %s for a slot", skill.Blank)
		}
		return skill.ParseTask(*typed)
	}
	wording := base.wording.Text
	for name, value := range secrets {
		if !strings.Contains(base.task, value) {
			wording = skill.ReferTo(wording, name, value)
		}
	}
	return skill.ParseTask(wording)
}

// sameScript also compares effects, since forgetting one changes what a run checks.
func sameScript(a, b skill.Script) bool {
	return a.Start == b.Start && slices.Equal(skill.Essences(a.Steps), skill.Essences(b.Steps)) &&
		slices.EqualFunc(a.Steps, b.Steps, func(x, y skill.Step) bool {
			return x.Amount == y.Amount && x.String() == y.String() && reflect.DeepEqual(x.Effect, y.Effect)
		})
}

func checkHosts(ctx context.Context, script skill.Script) error {
	for _, host := range script.Hosts() {
		if err := scope.CheckHost(ctx, host); err != nil {
			return err
		}
	}
	return nil
}

// sortWordings keeps each wording that can be made to give the task's values, and retires the others.
func (p *proposal) sortWordings(base version, next skill.Succession) {
	for _, wording := range base.storableWordings() {
		if fitted, fits := next.Fit(wording); fits {
			p.others = append(p.others, fitted)
		} else {
			p.Retired = append(p.Retired, wording.Public(base.script.Inputs))
		}
	}
}

func (p *proposal) noteSecrets(ctx context.Context, q *db.Queries) error {
	if len(p.secrets) == 0 {
		return nil
	}
	known, err := q.Secrets.All(ctx, p.recording.Host)
	for _, name := range slices.Sorted(maps.Keys(p.secrets)) {
		if slices.ContainsFunc(known, func(s host.Secret) bool { return s.Name == name }) {
			p.knownSecrets = append(p.knownSecrets, name)
			p.Cautions = append(p.Cautions, fmt.Sprintf("The host already has a secret named %s. The step will type that one, and its own value is discarded.", name))
		}
	}
	return err
}
