package packs

import (
	"context"

	"rote/db"
	"rote/internal/model/pack"
	"rote/internal/platform/fault"
)

// AutoPackName names the pack that is made for corrections that have no other.
const AutoPackName = "auto_captured_corrections"

var autoPack = pack.Fields{
	Name: AutoPackName, Description: "Corrections captured from coaching and feedback.",
	Tags: []string{"auto", "coaching"}, Category: "learning", Enabled: true,
}

// AutoPackWords lists the texts that Rote gives that pack.
func AutoPackWords() []string {
	return append([]string{autoPack.Name, autoPack.Description, autoPack.Category}, autoPack.Tags...)
}

// destination chooses a capture's pack: the one named, else the configured one, else the automatic one.
func (p *Packs) destination(ctx context.Context, q *db.Queries, named string) (id, warning string, err error) {
	if named != "" {
		id, err = holdNamed(ctx, q, named)
		return id, "", err
	}
	if configured := p.options.DefaultPack; configured != "" {
		if id, err = q.Packs.Hold(ctx, configured, configured); !fault.Is(err, fault.KindNotFound) {
			return id, "", err
		}
		p.options.Log.Warn("the default pack does not exist; using the automatic one", "pack", configured)
		warning = "The default pack “" + configured + "” does not exist, so " + AutoPackName + " was used."
	}
	if id, err = q.Packs.Hold(ctx, "", AutoPackName); !fault.Is(err, fault.KindNotFound) {
		return id, warning, err
	}
	if p.options.NoAutoPack {
		return "", "", fault.New(fault.KindConflict,
			"There is no pack for this correction, and making %s is switched off. Name a pack, or set ROTE_DEFAULT_PACK to one that exists.", AutoPackName)
	}
	id, _, err = ensurePack(ctx, q, autoPack)
	return id, warning, err
}

// holdNamed finds the pack that a caller chose, by id or name.
func holdNamed(ctx context.Context, q *db.Queries, named string) (string, error) {
	if err := checkText("pack_id", named, maxNameLength); err != nil {
		return "", err
	}
	id, err := q.Packs.Hold(ctx, named, named)
	if fault.Is(err, fault.KindNotFound) {
		return "", fault.Invalid("pack_id", "names no pack")
	}
	return id, err
}

// ensurePack returns the pack of a name, and makes it if there is none. Of several at once, one makes it.
func ensurePack(ctx context.Context, q *db.Queries, fields pack.Fields) (id string, made bool, err error) {
	if made, err = q.Packs.Add(ctx, db.NewID(), fields); err != nil {
		return "", false, err
	}
	id, err = q.Packs.Hold(ctx, "", fields.Name)
	return id, made, err
}
