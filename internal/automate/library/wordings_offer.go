package library

import (
	"context"
	"slices"

	"rote/db"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// wordingTaker is a skill that is offered further wordings. One that is yet to be stored has no id, and is known by its task's signature.
type wordingTaker struct {
	host, id, signature string
	memoryOnly          bool
}

// wordingOffer says what can become of some wordings. Those that the skill has already are left out.
type wordingOffer struct {
	free  []skill.Wording
	taken []takenWording
	// unfit counts those that hold sensitive text, or for which the skill has no room.
	unfit int
}

// takenWording finds another skill. Its owner is zero if that skill is not stored yet.
type takenWording struct {
	wording string
	owner   db.Skill
}

// sort stores nothing. claimed has the host and signature of each wording that is promised to a skill, and gains the free ones.
func (t wordingTaker) sort(ctx context.Context, q *db.Queries, wordings []skill.Wording, claimed map[[2]string]bool) (wordingOffer, error) {
	has, err := q.Skills.Wordings(ctx, t.id)
	if err != nil {
		return wordingOffer{}, err
	}
	wordingsLeft := MaxWordings - max(len(has), 1)
	if t.memoryOnly {
		wordingsLeft = 0
	}
	offer := wordingOffer{unfit: max(len(wordings)-MaxWordings, 0)}
	for _, wording := range wordings[:len(wordings)-offer.unfit] {
		task, err := skill.ParseTask(wording.Text)
		if err != nil {
			return wordingOffer{}, err
		}
		key := [2]string{t.host, task.Signature}
		repeated := slices.ContainsFunc(offer.free, func(earlier skill.Wording) bool { return earlier.Text == task.Wording })
		owner, err := q.Skills.BySignature(ctx, t.host, task.Signature)
		switch free := fault.Is(err, fault.KindNotFound); {
		case err != nil && !free:
			return wordingOffer{}, err
		case task.Signature == t.signature, !free && owner.ID == t.id, repeated:
		case !free, claimed[key]:
			offer.taken = append(offer.taken, takenWording{wording: wording.Text, owner: owner})
		case len(offer.free) >= wordingsLeft, secret.DetectInTask(wording.Text) != "":
			offer.unfit++
		default:
			claimed[key], offer.free = true, append(offer.free, wording)
		}
	}
	return offer, nil
}
