package library

import (
	"cmp"
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

const (
	// maxUnquotedWords is how many different words a task may have outside its quotes, to be read without more of them.
	maxUnquotedWords = 100
	// maxRivals is how many wordings a task is read against. If more could fit, no reading is certain.
	maxRivals = 100
)

// Finder is the part of the library that finds skills for a task whose signature none has.
type Finder struct{ library *Library }

// rivals are the wordings that a task might be, with their skills.
type rivals struct {
	wordings []skill.Rival
	skills   map[string]db.Skill
	// more is set if there are others.
	more bool
}

// rivalsOf counts quarantined and deprecated skills too: a task that was meant for one must not go to another. An empty host stands for all.
func (f Finder) rivalsOf(ctx context.Context, host string, task skill.Task) (rivals, error) {
	if len(skill.SteadyWords(task.Signature)) > maxUnquotedWords {
		return rivals{}, nil
	}
	stored, err := f.library.store.Skills.WordingsWithin(ctx, host, task.Signature, maxRivals+1)
	if err != nil {
		return rivals{}, err
	}
	r := rivals{skills: map[string]db.Skill{}, more: len(stored) > maxRivals}
	scripts := map[string]*skill.Script{}
	for _, held := range stored {
		wording := skill.StoredWording(held.Wording)
		if !task.Resembles(wording) {
			continue
		}
		if _, loaded := scripts[held.SkillID]; !loaded {
			if scripts[held.SkillID], err = f.load(ctx, held.SkillID, r.skills); err != nil {
				return r, err
			}
		}
		if script := scripts[held.SkillID]; script != nil {
			r.wordings = append(r.wordings, skill.Rival{SkillID: held.SkillID, Wording: wording, Script: *script})
		}
	}
	return r, nil
}

// load adds a skill to skills, and returns its script. One that has just been deleted has none.
func (f Finder) load(ctx context.Context, id string, skills map[string]db.Skill) (*skill.Script, error) {
	s, err := f.library.store.Skills.Get(ctx, id)
	if err != nil {
		return nil, fault.IgnoreNotFound(err)
	}
	skills[id] = s
	script, err := f.library.script(ctx, f.library.store.Queries, s)
	return script, fault.IgnoreNotFound(err)
}

// read returns the readings that fit a task. None is certain while there are rivals that were not looked at.
func (r rivals) read(task skill.Task) (fitting []skill.Reading, certain bool) {
	fitting, certain = task.ReadAmong(r.wordings)
	return fitting, certain && !r.more
}

func (r rivals) askFirst() bool {
	return slices.ContainsFunc(r.wordings, func(w skill.Rival) bool { return r.skills[w.SkillID].ApproveWrites })
}

func (r rivals) passwordsIn(task skill.Task) (passwords []string) {
	for _, rival := range r.wordings {
		passwords = append(passwords, task.UnquotedPasswords(rival.Wording, rival.Script)...)
	}
	return passwords
}

// matchUnquoted is Match for a task whose signature no skill has. missed and miss are what that look-up gave.
func (f Finder) matchUnquoted(ctx context.Context, host, start string, missed Match, miss error) (Match, error) {
	task := missed.Task
	r, err := f.rivalsOf(ctx, host, task)
	if err != nil {
		return missed, err
	}
	fitting, certain := r.read(task)
	if certain {
		match, err := f.library.match(ctx, host, fitting[0].Task, start)
		// The values were recognised for one skill, and a change of wordings may just have given the signature to another.
		if match.Skill.ID == "" || match.Skill.ID == fitting[0].SkillID {
			match.ReadAs = fitting[0].Words()
			return match, err
		}
	}
	// Whoever does the task in a skill's place is bound by its Ask first, or leaving out quotes would be a way around it.
	missed.Skill.ApproveWrites = missed.Skill.ApproveWrites || r.askFirst()
	missed.Passwords = r.passwordsIn(task)
	switch {
	case len(fitting) > 0:
		miss = run.Fail(run.NoSkill, "This task can be read in more than one way, and Rote does not guess. Put each value in quotes, as in: %s", fitting[0].Words())
	case len(r.wordings) > 0:
		miss = run.Fail(run.NoSkill, "This task is worded like “%s”, but Rote cannot be sure of its values. If that is meant, put each value in quotes. "+
			"If it asks for something else, teach it once.", r.wordings[0].Wording.Title(r.wordings[0].Script.Inputs))
	}
	return missed, miss
}

// ToTeach returns the task under which teaching is to be recorded, and whether it has gained quotes.
// That is the task as it was typed, since a person may be teaching a special case, which must not replace a skill that works.
// Only a skill that cannot replay is taught again by a task without quotes.
func (f Finder) ToTeach(ctx context.Context, host string, task skill.Task) (_ skill.Task, read bool, err error) {
	s, reading, err := f.skillRead(ctx, host, task)
	if err != nil || reading == nil || s.Deprecated || s.State != skill.Quarantine && s.Obstacle == "" {
		return task, false, fault.IgnoreNotFound(err)
	}
	return reading.Task, true, nil
}

// skillRead returns the skill that a task finds, with its reading if it lacks quotes.
func (f Finder) skillRead(ctx context.Context, host string, task skill.Task) (db.Skill, *skill.Reading, error) {
	s, missing := f.library.store.Skills.BySignature(ctx, host, task.Signature)
	if !fault.Is(missing, fault.KindNotFound) {
		return s, nil, missing
	}
	r, err := f.rivalsOf(ctx, host, task)
	if fitting, certain := r.read(task); certain && err == nil {
		return r.skills[fitting[0].SkillID], &fitting[0], nil
	}
	return s, nil, cmp.Or(err, missing)
}

// hostsReading lists the hosts that have a skill which a task fits when it is read without quotes.
func (f Finder) hostsReading(ctx context.Context, task skill.Task) (hosts []string, err error) {
	r, err := f.rivalsOf(ctx, "", task)
	if err != nil || r.more {
		return nil, err
	}
	fitting, _ := task.ReadAmong(r.wordings) // the run says if it is not certain
	for _, reading := range fitting {
		if s := r.skills[reading.SkillID]; !s.Deprecated {
			hosts = append(hosts, s.Host)
		}
	}
	slices.Sort(hosts)
	return slices.Compact(hosts), nil
}
