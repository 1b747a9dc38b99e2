package browser

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/page"

	"rote/internal/engine/observed"
	"rote/internal/platform/secret"
)

// Screen looks at what the tab in use shows.
type Screen struct{ tabs *Tabs }

// Snapshot returns what the tab's top document shows, and with it the document now in near's frame. near may be nil.
func (s Screen) Snapshot(ctx context.Context, near *Element) (observed.Snapshot, error) {
	top, ok := s.tabs.world("")
	if !ok {
		return observed.Snapshot{}, ErrStale
	}
	snapshot, err := ask[observed.Snapshot](ctx, top, "snapshot")
	if err != nil || near == nil || near.frame == nil {
		return snapshot, err
	}
	if w, ok := s.tabs.world(near.world.frame); ok {
		inner, err := ask[observed.Snapshot](ctx, w, "snapshot", len(snapshot.Texts))
		snapshot.Texts, snapshot.Invalid = append(snapshot.Texts, inner.Texts...), append(snapshot.Invalid, inner.Invalid...)
		snapshot.Ready, snapshot.Busy = snapshot.Ready && inner.Ready, snapshot.Busy || inner.Busy
		snapshot.Password, snapshot.Guest = snapshot.Password || inner.Password, snapshot.Guest || inner.Guest
		snapshot.Mutations += inner.Mutations
		snapshot.Fields, snapshot.Animating = append(snapshot.Fields, inner.Fields...), snapshot.Animating || inner.Animating
		return snapshot, err
	}
	return snapshot, nil
}

// ShowsText reports whether any frame of the tab shows a text, in any letter case and not as part of a longer word.
func (s Screen) ShowsText(ctx context.Context, text string) (bool, error) {
	for _, w := range s.tabs.allWorlds() {
		shown, err := ask[bool](ctx, w, "showsText", text)
		if shown || err != nil && !errors.Is(err, ErrStale) {
			return shown, err
		}
	}
	return false, nil
}

// Screenshot returns the viewport as a JPEG, with password fields and every text that holds one of the masker's secrets covered.
func (s Screen) Screenshot(ctx context.Context, masker *secret.Masker) ([]byte, error) {
	for _, w := range s.tabs.allWorlds() {
		defer w.start("reveal")
		if err := w.conceal(ctx, masker); err != nil {
			return nil, err // no picture is better than one with a secret in it
		}
	}
	shot, err := call(ctx, s.tabs.tab().session, page.CaptureScreenshot, page.CaptureScreenshotParams{
		Format: page.CaptureScreenshotFormatJpeg, Quality: new(int64(70)), OptimizeForSpeed: new(true),
	})
	return shot.Data, err
}

// conceal covers a document's secrets. The masker judges the texts, so that a picture hides what an event would.
func (w *world) conceal(ctx context.Context, masker *secret.Masker) error {
	var holding []int // nil says that there is no secret to look for
	if len(masker.Values()) > 0 {
		texts, err := ask[[]string](ctx, w, "textsToJudge")
		if err != nil {
			return err
		}
		holding = append([]int{}, masker.Holding(texts)...)
	}
	_, err := ask[struct{}](ctx, w, "conceal", holding)
	return err
}

// NextFrame returns once the tab has drawn another frame.
func (s Screen) NextFrame(ctx context.Context) error {
	top, ok := s.tabs.world("")
	if !ok {
		return ErrStale
	}
	_, err := ask[struct{}](ctx, top, "nextFrame")
	return err
}

// AllTexts returns the texts of every frame of the tab. A frame that is being replaced has none.
func (s Screen) AllTexts(ctx context.Context) []observed.Text {
	var texts []observed.Text
	for _, w := range s.tabs.allWorlds() {
		snapshot, _ := ask[observed.Snapshot](ctx, w, "snapshot")
		texts = append(texts, snapshot.Texts...)
	}
	return texts
}
