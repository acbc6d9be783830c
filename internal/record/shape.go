package record

// IsList reports whether the value is a list, and no problem where it is not.
func (v *Value) IsList() bool { return v.kind == list }

// IsNested reports whether the value is a list or an object.
func (v *Value) IsNested() bool { return v.kind == list || v.kind == object }
