package ui

import (
	"context"
	"io"

	"github.com/a-h/templ"

	"rote/internal/model/skill"
)

type inputsKey struct{}

// Labelling has every Phrase inside a component call the slots by the labels of these inputs.
func Labelling(inputs skill.Inputs, body templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		return body.Render(context.WithValue(ctx, inputsKey{}, inputs), w)
	})
}

// Labelled is Phrase for a place that takes only text.
func Labelled(ctx context.Context, words string) string {
	inputs, _ := ctx.Value(inputsKey{}).(skill.Inputs) // outside Labelling there are none
	return inputs.Labelled(words)
}
