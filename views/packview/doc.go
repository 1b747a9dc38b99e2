// Package packview renders packs and their corrections.
package packview
