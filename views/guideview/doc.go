// Package guideview renders the first steps, which Home and a newcomer's runs show.
package guideview
