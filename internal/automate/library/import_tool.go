package library

import (
	"context"
	"fmt"
	"strings"

	"rote/internal/format/skillfile"
	"rote/internal/platform/fault"
)

// planTool gives an item its entry's tool, or says why not. It never changes a tool that assistants may be calling.
func (s *importSettings) planTool(ctx context.Context, entry skillfile.Entry, item *ImportedItem) error {
	name := entry.Tool.Name
	if name == "" {
		return nil
	}
	own, err := s.q.Tools.OfSkill(ctx, item.ID)
	if err != nil && !fault.Is(err, fault.KindNotFound) {
		return err
	}
	taken, err := s.q.Tools.IsTaken(ctx, name)
	if err != nil || own.Tool == entry.Tool {
		return err
	}
	var note string
	switch {
	case own.Name != "":
		note = fmt.Sprintf("It keeps its tool %s as it is here.", own.Name)
	case taken || s.toolNames[strings.ToLower(name)]:
		note = fmt.Sprintf("The tool %s is left out, because another tool has that name.", name)
	case item.Action == Conflict:
		note = fmt.Sprintf("It gains the tool %s only if its steps are replaced.", name)
	case entry.Draft.Sensitive != "":
		note = fmt.Sprintf("The tool %s is left out, because the skill is memory-only.", name)
	default:
		note = fmt.Sprintf("It is offered to assistants as the tool %s.", name)
		item.Tool, s.toolNames[strings.ToLower(name)] = &entry.Tool, true
	}
	item.Notes = append(item.Notes, note)
	return nil
}
