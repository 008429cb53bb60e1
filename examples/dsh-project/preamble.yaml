harnesses: [dsh]
# Stands in for your home folder, so that the example needs nothing of yours.
home: home
