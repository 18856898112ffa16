"""Compiles and runs students' Java on the teacher's JDK.

One process compiles for everybody, since a warm compiler is ten times as quick as a new one, and
runs none of their code. Another runs the classes. Students take turns in it, each with a class
loader of their own, unless their code could disturb the next one's.
"""
