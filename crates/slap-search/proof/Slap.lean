import Slap.Proof.Parts

/-! The theorem. The build fails if it rests on anything but the three standard axioms of Lean. -/

example : Slap.Sound := Slap.sound

#print axioms Slap.sound

/-- info: 'Slap.sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms Slap.sound
