package browser

import (
	"context"

	"rote/internal/engine/observed"
)

// SurveyRequest says what a survey is to look for.
type SurveyRequest struct {
	Values []string `json:"values"`
	// Places are reported whatever they show.
	Places []string `json:"places"`
	// Filters and Parts ask for the survey's controls and parts.
	Filters bool `json:"filters"`
	Parts   bool `json:"parts"`
}

// Survey looks at the tab's top document, and at the frame of a step's target. target may be nil.
func (s Screen) Survey(ctx context.Context, request SurveyRequest, target *Element) (observed.Survey, error) {
	request.Values, request.Places = append([]string{}, request.Values...), append([]string{}, request.Places...)
	top, ok := s.tabs.world("")
	switch {
	case !ok:
		return observed.Survey{}, ErrStale
	case target == nil:
		return ask[observed.Survey](ctx, top, "survey", request, 0)
	}
	inner, err := ask[observed.Survey](ctx, target.world, "survey", request, target.handle)
	if err != nil || target.frame == nil {
		return inner, err
	}
	frame := target.frame
	for frame.frame != nil {
		frame = frame.frame
	}
	outer, err := ask[observed.Survey](ctx, frame.world, "survey", request, frame.handle)
	for _, sighting := range outer.Sightings {
		sighting.Nearness = 0 // it was counted in another document
		inner.Sightings = append(inner.Sightings, sighting)
	}
	inner.Controls = append(inner.Controls, outer.Controls...)
	return inner, err
}
