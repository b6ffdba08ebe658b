"""What was probably meant: cautions, offers and refusals."""
