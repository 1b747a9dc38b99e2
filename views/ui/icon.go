package ui

// IconName is the path of an icon, drawn with strokes on a 16 by 16 grid.
type IconName string

const ring = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5"

// The icons.
const (
	iconHome      IconName = "M2.5 7L8 2.25L13.5 7v6.5h-3.75v-4h-3.5v4H2.5z"
	IconSkill     IconName = "M8 2l6 3-6 3-6-3zM2 8l6 3 6-3M2 11l6 3 6-3"
	IconHost      IconName = ring + "M2 8h12M8 1.75c-3.4 3.5-3.4 9 0 12.5c3.4-3.5 3.4-9 0-12.5"
	IconRun       IconName = "M4.5 2.75v10.5L13 8z"
	iconSettings  IconName = "M2 5h6M12 5h2M2 11h2M8 11h6M10 3a2 2 0 1 0 0 4a2 2 0 0 0 0-4M6 9a2 2 0 1 0 0 4a2 2 0 0 0 0-4"
	IconOutside   IconName = "M6.5 3H3v10h10V9.5M9.5 2.5h4v4M13.5 2.5L7.5 8.5"
	IconSearch    IconName = "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M10.5 10.5l3 3"
	IconTick      IconName = "M3 8.5l3.25 3.25L13 4.5"
	IconDone      IconName = ring + "M5.25 8.25l2 2L10.75 6"
	IconFailed    IconName = ring + "M6 6l4 4M10 6l-4 4"
	IconStopped   IconName = ring + "M3.75 12.25l8.5-8.5"
	IconClock     IconName = ring + "M8 4.75V8l2.25 1.5"
	IconInfo      IconName = ring + "M8 7.5V11M8 5.1v.1"
	IconSpinner   IconName = "M8 1.75A6.25 6.25 0 1 1 1.75 8"
	IconWarning   IconName = "M8 2.25l6.25 11H1.75zM8 6.75v2.5M8 11.2v.1"
	IconShield    IconName = "M8 1.75l5.25 2V8c0 3-2.25 5.25-5.25 6.25C5 13.25 2.75 11 2.75 8V3.75zM5.75 8l1.6 1.6l2.9-3.1"
	IconLock      IconName = "M3.5 7.25h9v6.5h-9zM5.5 7.25V5a2.5 2.5 0 0 1 5 0v2.25"
	IconMemory    IconName = "M4 4h8v8H4zM6.5 2v2M9.5 2v2M6.5 12v2M9.5 12v2M2 6.5h2M2 9.5h2M12 6.5h2M12 9.5h2"
	IconSend      IconName = "M8 13V3M4 7l4-4 4 4"
	IconDownload  IconName = "M8 2.5v8M4.75 7.5L8 10.75l3.25-3.25M3 13.5h10"
	IconHeal      IconName = "M6.25 2.5h3.5v3.75h3.75v3.5H9.75v3.75h-3.5V9.75H2.5v-3.5h3.75z"
	IconModel     IconName = "M8 2c.5 3.5 2.5 5.5 6 6c-3.5.5-5.5 2.5-6 6c-.5-3.5-2.5-5.5-6-6c3.5-.5 5.5-2.5 6-6"
	IconSwap      IconName = "M2.5 5.5h10M10 3l2.5 2.5L10 8M13.5 10.5h-10M6 8l-2.5 2.5L6 13"
	IconText      IconName = "M3 4h10M3 8h10M3 12h6"
	IconPopup     IconName = "M2.5 3h11v10h-11zM2.5 6h11"
	IconPerson    IconName = "M8 2.5a2.75 2.75 0 1 0 0 5.5a2.75 2.75 0 0 0 0-5.5M2.75 13.75c.75-4.25 9.75-4.25 10.5 0"
	IconBatch     IconName = "M2.5 3h11v10h-11zM2.5 6.3h11M2.5 9.7h11M6 3v10"
	IconPack      IconName = "M8 1.75l5.5 3v6.5L8 14.25l-5.5-3v-6.5zM2.5 4.75L8 7.75l5.5-3M8 7.75v6.5"
	IconChat      IconName = "M2.5 3h11v8H7.5L4.5 13.5V11h-2z"
	IconAssistant IconName = "M3 5.5h10V13H3zM8 5.5V2.75M6 8.75v.75M10 8.75v.75"
	IconPointer   IconName = "M3.5 2.5l9 4.25l-3.9 1.35L7.25 12z"
	IconDot       IconName = "M8 6.5a1.5 1.5 0 1 0 0 3a1.5 1.5 0 0 0 0-3"
)

// Tone is a colour with a meaning. It always goes with an icon or words.
type Tone string

// The tones.
const (
	Plain Tone = "plain"
	Good  Tone = "good"
	Warn  Tone = "warn"
	Bad   Tone = "bad"
	Busy  Tone = "busy"
)

// Icon is the one that goes with the colour.
func (t Tone) Icon() IconName {
	switch t {
	case Good:
		return IconDone
	case Warn:
		return IconWarning
	case Bad:
		return IconFailed
	default:
		return IconInfo
	}
}
