package coach

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

const (
	maxListed   = 300
	maxLineText = 160
	// drawTimeout keeps a page that hangs from taking the person's moves with it.
	drawTimeout = 3 * time.Second
)

// screen is what the person has been shown of the page.
type screen struct {
	picture []byte
	lines   []browser.Line
	find    string
}

// drawer returns a function that completes a scene with the page as it is at each call.
func (c *Coach) drawer(scene run.Scene, el *browser.Element) func(context.Context) (run.Scene, []byte) {
	mask, drawn := c.options.Masker.Mask, false
	scene.Problem, scene.Report = mask(scene.Problem), masked(scene.Report, mask)
	scene.Done, scene.Find = c.done(), c.screen.find
	result := c.session.Result
	if c.options.Result != nil {
		result = c.options.Result
	}
	scene.Written = mask(result().WrittenWords().String())
	return func(ctx context.Context) (run.Scene, []byte) {
		ctx, cancel := context.WithTimeout(ctx, drawTimeout)
		defer cancel()
		picture, err := c.session.Screenshot(ctx)
		if err != nil || bytes.Equal(picture, c.screen.picture) {
			if picture = nil; drawn {
				return scene, nil
			}
		} else {
			c.screen.picture = picture
		}
		drawn, scene.Address, scene.Box = true, mask(skill.CleanURL(c.page.URL())), c.session.BoxOf(ctx, el, false)
		if slices.Contains(scene.Moves, run.Point) {
			if outline, err := c.page.Outline(ctx); err == nil {
				c.screen.lines = outline.Lines
			}
			scene.Elements, scene.Unlisted = c.screen.list(c.page.Ref, mask)
		}
		return scene, picture
	}
}

func masked(texts []string, mask func(string) string) (shown []string) {
	for _, text := range texts {
		shown = append(shown, mask(text))
	}
	return shown
}

// done lists the steps so far. Once a person leads, they are those that the skill would keep.
func (c *Coach) done() (done []run.DoneStep) {
	for _, shown := range c.session.Shown(c.Led) {
		step := shown.Step
		one := run.DoneStep{Words: c.session.Words(step), Skipped: shown.Skipped, Earlier: shown.Earlier, Removable: shown.Removable}
		one.Wrote = step.Effect.Wrote() && !shown.Skipped
		if !shown.Skipped && !shown.Earlier {
			one.Checks = masked(step.ChecksWith(skill.Values{Slots: c.session.Task().Slots}), c.options.Masker.Mask)
		}
		done = append(done, one)
	}
	return done
}

// list returns the first lines that match the search, and counts the others that do.
func (s *screen) list(ref func(*browser.Element) string, mask func(string) string) (listed []run.Element, unlisted int) {
	found := matchingLines(s.lines, s.find, mask)
	for _, l := range found[:min(len(found), maxListed)] {
		notes := slices.DeleteFunc(slices.Clone(l.Notes), func(note string) bool {
			return strings.HasPrefix(note, "href=") || strings.HasPrefix(note, "options=")
		})
		listed = append(listed, run.Element{
			Ref: ref(l.Element), Role: l.Role, Depth: l.Depth,
			Name: clip.Runes(mask(l.Name), maxLineText), Notes: clip.Runes(mask(strings.Join(notes, " ")), maxLineText),
		})
	}
	return listed, len(found) - len(listed)
}

// matchingLines returns the lines that hold a text, each with the rest of its row or card.
func matchingLines(lines []browser.Line, find string, mask func(string) string) (found []browser.Line) {
	find = strings.ToLower(strings.TrimSpace(find))
	// The masked text is searched, so that a secret cannot be guessed piece by piece.
	matches := func(l browser.Line) bool {
		return strings.Contains(strings.ToLower(mask(l.Role+" "+l.Name+" "+strings.Join(l.Notes, " "))), find)
	}
	for len(lines) > 0 {
		end := 1
		for lines[0].IsRecord() && end < len(lines) && lines[end].Depth > lines[0].Depth {
			end++
		}
		if slices.ContainsFunc(lines[:end], matches) {
			found = append(found, lines[:end]...)
		}
		lines = lines[end:]
	}
	return found
}

// pointed returns the element that a move points at.
func (c *Coach) pointed(ctx context.Context, move run.Move) (*browser.Element, error) {
	if move.Ref == "" {
		return c.page.ElementAt(ctx, move.X*browser.Width, move.Y*browser.Height)
	}
	if el := c.page.Element(move.Ref); el != nil {
		return el, nil
	}
	return nil, fault.Invalid("", "That element is not in the list.")
}

// offsetIn returns the point of a move as measured from an element's top left corner, or nil if it lies outside.
func (c *Coach) offsetIn(ctx context.Context, el *browser.Element, move run.Move) *skill.Offset {
	box, err := c.page.BoxOf(ctx, el)
	x, y := move.X*browser.Width-box.X, move.Y*browser.Height-box.Y
	if err != nil || move.Ref != "" || x < 0 || y < 0 || x > box.Width || y > box.Height {
		return nil
	}
	return &skill.Offset{X: float64(int(x)), Y: float64(int(y)), FromCorner: true}
}
