package web

import "cultureboard/internal/cache"

// SetLine lets a test hold all the places in a line. It must come before any request.
func (s *Server) SetLine(rank cache.Rank, line *cache.Line) { s.lines[rank] = line }
