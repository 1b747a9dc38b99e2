package browser

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/page"

	"rote/internal/platform/secret"
)

// TextKind is the part that a text plays on a page.
type TextKind string

// The kinds of text. Plain text has none.
const (
	NoticeText  TextKind = "notice"
	AlertText   TextKind = "alert"
	ErrorText   TextKind = "error"
	HeadingText TextKind = "heading"
	RowText     TextKind = "row"
	ControlText TextKind = "control"
)

// Text is one visible text.
type Text struct {
	Text string
	Kind TextKind
}

// IsNotice reports whether the text stands in a status line, a toast, an alert or an error box.
func (t Text) IsNotice() bool {
	return t.Kind == NoticeText || t.Kind == AlertText || t.Kind == ErrorText
}

// Snapshot is what a page shows at one moment.
type Snapshot struct {
	URL, Title string
	// Ready is set once the document has been parsed.
	Ready bool
	// Busy is set while the page marks a part of itself as updating.
	Busy bool
	// Mutations counts the document's changes.
	Mutations int
	Texts     []Text
	// Password is set if the page asks for one, and Guest if it offers any way to sign in.
	Password, Guest bool
	// Invalid lists the fields that the page has marked as wrong.
	Invalid []struct {
		Name, Message string
		Empty         bool
	}
}

// Snapshot returns what the tab's top document shows, and with it the document now in near's frame. near may be nil.
func (p *Page) Snapshot(ctx context.Context, near *Element) (Snapshot, error) {
	top, ok := p.world("")
	if !ok {
		return Snapshot{}, ErrStale
	}
	snapshot, err := ask[Snapshot](ctx, top, "snapshot")
	if err != nil || near == nil || near.frame == nil {
		return snapshot, err
	}
	if w, ok := p.world(near.world.frame); ok {
		inner, err := ask[Snapshot](ctx, w, "snapshot")
		snapshot.Texts, snapshot.Invalid = append(snapshot.Texts, inner.Texts...), append(snapshot.Invalid, inner.Invalid...)
		snapshot.Ready, snapshot.Busy = snapshot.Ready && inner.Ready, snapshot.Busy || inner.Busy
		snapshot.Password, snapshot.Guest = snapshot.Password || inner.Password, snapshot.Guest || inner.Guest
		snapshot.Mutations += inner.Mutations
		return snapshot, err
	}
	return snapshot, nil
}

// ShowsText reports whether any frame of the tab shows a text, in any letter case and not as part of a longer word.
func (p *Page) ShowsText(ctx context.Context, text string) (bool, error) {
	for _, w := range p.allWorlds() {
		shown, err := ask[bool](ctx, w, "showsText", text)
		if shown || err != nil && !errors.Is(err, ErrStale) {
			return shown, err
		}
	}
	return false, nil
}

// Screenshot returns the viewport as a JPEG, with password fields and every text that holds one of the masker's secrets covered.
func (p *Page) Screenshot(ctx context.Context, masker *secret.Masker) ([]byte, error) {
	for _, w := range p.allWorlds() {
		defer w.start("reveal")
		if err := w.conceal(ctx, masker); err != nil {
			return nil, err // no picture is better than one with a secret in it
		}
	}
	shot, err := call(ctx, p.tab().session, page.CaptureScreenshot, page.CaptureScreenshotParams{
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
func (p *Page) NextFrame(ctx context.Context) error {
	top, ok := p.world("")
	if !ok {
		return ErrStale
	}
	_, err := ask[struct{}](ctx, top, "nextFrame")
	return err
}

// AllTexts returns the texts of every frame of the tab. A frame that is being replaced has none.
func (p *Page) AllTexts(ctx context.Context) []Text {
	var texts []Text
	for _, w := range p.allWorlds() {
		snapshot, _ := ask[Snapshot](ctx, w, "snapshot")
		texts = append(texts, snapshot.Texts...)
	}
	return texts
}
